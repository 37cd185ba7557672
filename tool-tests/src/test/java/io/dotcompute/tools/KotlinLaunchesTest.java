package io.dotcompute.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.ExecutionConfiguration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class KotlinLaunchesTest {
    @AutoClose
    private static final Runtimes RUNTIMES = new Runtimes();

    @Test
    void lambdasAndObjectsRun() {
        for (ComputeRuntime compute : RUNTIMES.all) {
            int[] y = new int[4];
            KotlinLaunches.INSTANCE.trailingLambda(compute, y);
            assertThat(y).containsExactly(0, 1, 2, 3);
            KotlinLaunches.INSTANCE.inInlineFunction(compute, y);
            assertThat(y).containsExactly(10, 11, 12, 13);
            KotlinLaunches.INSTANCE.objectInTwoDimensions(compute, y);
            assertThat(y).containsExactly(0, 1, 10, 11);
        }
    }

    @Test
    void staticFunctionIsBuiltAndRunByName() {
        for (ComputeRuntime compute : RUNTIMES.all) {
            int[] y = {5, 5, 5};
            compute.compiler().compileAll(KotlinLaunches.class);
            compute.compiler().execute("addIndex", ExecutionConfiguration.create1D(3), y);
            assertThat(y).containsExactly(5, 6, 7);
        }
    }

    @Test
    void kernelsAreNamedAfterTheirFunctions() {
        List<String> names = new ArrayList<>();
        try (ComputeRuntime compute = ComputeRuntime.builder()
                .launchListener(name -> {
                    names.add(name);
                    return (device, failure) -> {};
                })
                .build()) {
            KotlinLaunches.INSTANCE.trailingLambda(compute, new int[4]);
            KotlinLaunches.INSTANCE.inInlineFunction(compute, new int[4]);
        }
        assertThat(names).containsExactly("KotlinLaunches.trailingLambda", "KotlinLaunches.inInlineFunction");
    }
}
