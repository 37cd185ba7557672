package io.dotcompute.translate.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Listings;
import org.junit.jupiter.api.Test;

class BarrierShapeTest {
    private static final String LOOP = """
            b0:
              barrier divergence
              jump b1
            b1:
              int v0 = phi 0 v2
            TEST  branch v1 b2 b4
            b2:
              barrier divergence
              int v2 = add v0 1
              bool v3 = compare == v0 5
            END
            b3:
              jump b1
            b4:
              return
            """;
    private static final String BELOW_N = "  bool v1 = compare < v0 n\n";

    private static boolean isPlain(String listing) {
        return BarrierShape.isPlain(Listings.parse(listing));
    }

    private static String loop(String test, String end) {
        return LOOP.replace("TEST", test).replace("END", end);
    }

    @Test
    void oneCountedLoopIsPlain() {
        assertThat(isPlain(loop(BELOW_N, "  jump b3"))).isTrue();
    }

    @Test
    void aLoopThatComputesItsBoundIsNot() {
        assertThat(isPlain(loop("  int v9 = min n 8\n  bool v1 = compare < v0 v9\n", "  jump b3")))
                .isFalse();
    }

    @Test
    void aLoopWithASecondExitIsNot() {
        assertThat(isPlain(loop(BELOW_N, "  branch v3 b4 b3"))).isFalse();
    }

    @Test
    void aBarrierThatCanBeSkippedIsNot() {
        assertThat(isPlain("""
                b0:
                  bool v0 = compare < 0 n
                  branch v0 b1 b2
                b1:
                  barrier divergence
                  jump b2
                b2:
                  return
                """)).isFalse();
    }
}
