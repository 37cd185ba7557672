package io.dotcompute.translate.internal.passes;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Listings;
import org.junit.jupiter.api.Test;

class LoopTestHoistingTest {
    private static final String LOOP = """
            b0:
              jump b1
            b1:
              int v0 = phi 0 v3
              check_index index globalIdX ends_length
              int v1 = load ends globalIdX
              bool v2 = compare < v0 v1
              branch v2 b2 b3
            b2:
              store TARGET 0 v0
              int v3 = add v0 1
              jump b1
            b3:
              return
            """;

    @Test
    void boundIsReadOnceIfNothingCanChangeIt() {
        assertThat(Listings.after(LoopTestHoisting::run, LOOP.replace("TARGET", "private4")))
                .startsWith("""
                b0:
                  check_index index globalIdX ends_length
                  int v0 = load ends globalIdX
                  jump b1
                b1:
                  int v1 = phi 0 v3
                  bool v2 = compare < v1 v0
                """);
    }

    @Test
    void boundIsReadInEachIterationIfAnArgumentThatMayAliasItIsWritten() {
        assertThat(Listings.after(LoopTestHoisting::run, LOOP.replace("TARGET", "other")))
                .startsWith("""
                b0:
                  check_index index globalIdX ends_length
                  jump b1
                b1:
                  int v0 = phi 0 v3
                  int v1 = load ends globalIdX
                """);
    }
}
