package io.dotcompute;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("host")
class LayersTest {
    private static final String ROOT = "io.dotcompute";

    /** From the top. Each may use only those after it. */
    private static final List<String> LAYERS = List.of(
            "search",
            "algorithms",
            "",
            "compiler",
            "launch",
            "batch",
            "transfer",
            "queue",
            "program",
            "memory",
            "event",
            "device",
            "driver",
            "translate",
            "kernel",
            "error");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    /** The root's own {@code internal} package belongs to the root. */
    private static String layer(JavaClass type) {
        String[] parts = type.getPackageName().split("\\.", -1);
        return parts.length == 2 || parts[2].equals("internal") ? "" : parts[2];
    }

    private static DescribedPredicate<JavaClass> in(List<String> layers) {
        return DescribedPredicate.describe(
                "in " + layers, type -> type.getPackageName().startsWith(ROOT) && layers.contains(layer(type)));
    }

    @Test
    void everyClassLiesInAKnownLayer() {
        assertThat(CLASSES).isNotEmpty().allMatch(in(LAYERS));
    }

    @Test
    void noLayerUsesOneAboveIt() {
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses()
                    .that(in(List.of(LAYERS.get(i))))
                    .should()
                    .dependOnClassesThat(in(LAYERS.subList(0, i)))
                    .allowEmptyShould(true)
                    .check(CLASSES);
        }
    }

    @Test
    void theCompilerAndKernelCodeSeeNoNativeLibrary() {
        noClasses()
                .that(in(List.of("translate", "kernel", "error")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.jocl..", "com.sun.jna..")
                .check(CLASSES);
    }

    @Test
    void onlyTheDriverCallsOpenCl() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..driver..")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "OpenCL is called",
                        call -> call.getTargetOwner().getName().equals("org.jocl.CL")))
                .check(CLASSES);
    }

    @Test
    void theCoreNeedsNoSpring() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework..")
                .check(CLASSES);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().contains(".internal");
    }

    private static Stream<JavaClass> publicTypes() {
        return CLASSES.stream().filter(type -> isPublic(type) && !isInternal(type));
    }

    /** The members of a hidden interface are public only in name. */
    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(LayersTest::isPublic).orElse(true);
    }

    @Test
    void publicMembersNameNoInternalType() {
        assertThat(publicTypes().flatMap(type -> type.getMembers().stream()))
                .filteredOn(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .isNotEmpty()
                .noneMatch(member -> member.getAllInvolvedRawTypes().stream().anyMatch(LayersTest::isInternal));
    }

    @Test
    void publicTypesExtendNoInternalType() {
        assertThat(publicTypes().flatMap(type -> type.getAllClassesSelfIsAssignableTo().stream()))
                .isNotEmpty()
                .noneMatch(LayersTest::isInternal);
    }

    /** A record cannot gain a field without a break, which the vectors never will. */
    @Test
    void publicClassesAreFinalAndOnlyVectorsAreRecords() {
        assertThat(publicTypes()
                        .filter(type -> !type.isInterface()
                                && (type.isRecord() || !type.getModifiers().contains(JavaModifier.FINAL)))
                        .map(JavaClass::getSimpleName))
                .containsExactlyInAnyOrder("ComputeException", "Float4", "Int4");
    }
}
