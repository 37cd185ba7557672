package io.dotcompute.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class KotlinFaultsTest {
    @AutoClose
    private static final Runtimes RUNTIMES = new Runtimes();

    private final KotlinFaults kernels = new KotlinFaults(new int[4]);

    @Test
    void lazyPropertyThatHasNotBeenReadIsRefused() {
        refused(kernels.unreadLazyProperty(), "KotlinFaults.kt:8: a kernel cannot call Lazy.getValue");
    }

    @Test
    void capturedFunctionValueThatIsNotSerializableIsRefused() {
        refused(kernels.plainFunctionValue(), "KotlinFaults.kt:14: a kernel cannot call Function1.invoke");
    }

    @Test
    void aCapturedNumberAccumulates() {
        for (ComputeRuntime compute : RUNTIMES.all) {
            assertThat(KotlinFaultsKt.sumInVariable(compute, 100_000)).isEqualTo(4_999_950_000L);
        }
    }

    @Test
    void assignmentOfAnObjectToACapturedVariableIsRefused() {
        refused(kernels.writtenVariable(), "KotlinFaults.kt:19: a kernel cannot write to the field");
    }

    @Test
    void refusalInInlinedCodeNamesTheLineOfTheCall() {
        refused(kernels.list(), "KotlinFaults.kt:22: a kernel cannot");
    }

    @Test
    void nullFromJavaFailsTheCheckOfAParameter() {
        for (ComputeRuntime compute : RUNTIMES.all) {
            assertThatThrownBy(() -> compute.forEach(4, i -> KotlinKernelsKt.abscissa(i == 2 ? null : new Point(i, i))))
                    .isInstanceOf(NullPointerException.class)
                    .hasMessageStartingWith("Parameter specified as non-null is null")
                    .hasMessageEndingWith("parameter point");
        }
    }

    private static void refused(ItemKernel kernel, String start) {
        for (ComputeRuntime compute : RUNTIMES.all) {
            assertThatThrownBy(() -> compute.forEach(4, kernel))
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageStartingWith(start);
        }
    }
}
