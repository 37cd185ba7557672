package io.dotcompute.translate.internal.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Kernels that exercise index clamping, and checks that the simulator notices a damaged graph. */
class SimulatorTest {
    private static final Grid GRID = new Grid(1, 4, 1, 1, 4, 1, 1, 0);
    private static final int[] SHORT_TABLE = {1, 2};
    private static final int[] LONG_TABLE = {10, 20, 30, 40};

    @Test
    void indexIntoOneTableIsNotClampedToAnother() {
        int[] keys = {1, 3, 2};
        int[] sums = new int[4];

        run(
                i -> {
                    int sum = 0;
                    for (int key : keys) {
                        sum += key >> 1 == 0 ? SHORT_TABLE[key] : LONG_TABLE[key];
                    }
                    sums[i] = sum;
                },
                graph -> {});

        assertThat(sums).containsOnly(2 + 40 + 30);
    }

    @Test
    void badIndexIntoARowTouchesOnlyThePlannedElements() {
        int[][] rows = new int[4][2];
        int[] sums = new int[4];

        assertThatThrownBy(() -> run(
                        i -> {
                            int sum = 0;
                            for (int k = 2; k < rows.length; k++) {
                                sum += rows[0][k * k / 2 + 1];
                            }
                            sums[i] = sum;
                        },
                        graph -> {}))
                .isInstanceOf(ArrayIndexOutOfBoundsException.class)
                .hasMessageStartingWith("Index 3 out of bounds for length 2");
    }

    @Test
    void missingCheckIsNoticed() {
        int[] values = new int[3];

        assertThatThrownBy(() -> run(
                        i -> values[i] = 1,
                        graph -> graph.blocks()
                                .forEach(block ->
                                        block.nodes().removeIf(node -> node.op().isCheck()))))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("[3] is out of bounds");
    }

    @Test
    void falseProofIsNoticed() {
        int[] values = new int[4];

        assertThatThrownBy(() -> run(
                        i -> values[i] = i + Integer.MAX_VALUE,
                        graph -> graph.nodes().stream()
                                .filter(node -> node.is(Op.ADD))
                                .forEach(node -> node.prove(Proof.ALWAYS))))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("A false proof of add");
    }

    @Test
    void itemThatLeavesItsGroupAtABarrierIsNoticed() {
        int[] values = new int[4];
        Consumer<Graph> barrierBeforeStoring = graph -> graph.nodes().stream()
                .filter(node -> node.is(Op.STORE))
                .forEach(store -> Builder.before(graph, store).effect(Op.BARRIER, null));

        assertThatThrownBy(() -> run(
                        i -> {
                            if (i > 1) {
                                values[i] = 1;
                            }
                        },
                        barrierBeforeStoring))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Only some items reach a barrier");
    }

    private static void run(ItemKernel kernel, Consumer<Graph> damage) {
        KernelCall call = JavaKernels.call(kernel);
        ((DeviceLaunchPlan) call.plan(GRID))
                .binding()
                .entry()
                .variant()
                .stages()
                .forEach(damage);
        Simulator.run(call, GRID);
    }
}
