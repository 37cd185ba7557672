package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same suites pass whatever the JVM was started with. */
@Tag("host")
@Tag("slow")
class SurroundingsTest {
    @TempDir
    Path folder;

    /** Turkish has its own I, Arabic its own digits, and German a decimal comma. */
    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "ar-EG", "de-DE"})
    void inAnyDefaultLocale(String tag) throws Exception {
        Locale locale = Locale.forLanguageTag(tag);
        Suites.pass(
                folder,
                Map.of(),
                List.of(
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.language=" + locale.getLanguage(),
                        "-Duser.country=" + locale.getCountry()),
                AtomicsTest.class,
                FieldsTest.class);
    }

    @Test
    void underJaCoCosAgent() throws Exception {
        String agent = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.contains("org.jacoco.agent"))
                .findFirst()
                .orElseThrow();
        Suites.pass(
                folder,
                Map.of(),
                List.of("-XX:TieredStopAtLevel=1", "-javaagent:" + agent + "=includes=io.dotcompute.*"),
                RecordsTest.class,
                FaultsTest.class,
                FieldsTest.class,
                GridBarrierTest.class);
        assertThat(folder.resolve("jacoco.exec")).isNotEmptyFile();
    }
}
