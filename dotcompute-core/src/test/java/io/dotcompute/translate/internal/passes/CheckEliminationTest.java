package io.dotcompute.translate.internal.passes;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Listings;
import org.junit.jupiter.api.Test;

class CheckEliminationTest {
    @Test
    void affineIndexIsLeftToTheLaunchAndOneFromDataToTheDevice() {
        assertThat(Listings.after(CheckElimination::run, """
                b0:
                  int v0 = add globalIdX n
                  check_index index v0 a_length
                  int v1 = load a v0
                  check_index index v1 b_length
                  int v2 = and v1 7
                  check_index index v2 8
                  check_index index v2 7
                  return
                """)).isEqualTo("""
                b0:
                  int v0 = add globalIdX n [proven at launch]
                  check_index index v0 a_length [proven at launch]
                  int v1 = load a v0
                  check_index index v1 b_length
                  int v2 = and v1 7
                  check_index index v2 7
                  return
                """);
    }

    @Test
    void loopOverAnArrayNeedsNoCheckUnlessItsCounterCanWrap() {
        String loop = """
                b0:
                  jump b1
                b1:
                  int v0 = phi 0 v2
                  bool v1 = compare < v0 a_length
                  branch v1 b2 b3
                b2:
                  check_index index v0 a_length
                  int v2 = add v0 STEP
                  jump b1
                b3:
                  return
                """;

        assertThat(Listings.after(CheckElimination::run, loop.replace("STEP", "1")))
                .contains("b2:\n  int v2 = add v0 1 [proven]\n");
        assertThat(Listings.after(CheckElimination::run, loop.replace("STEP", "2")))
                .contains("check_index index v0 a_length [proven at launch]\n  int v2 = add v0 2\n");
    }

    @Test
    void absoluteValueMayBeNegative() {
        String listing = """
                b0:
                  int v0 = load a 0
                  int v1 = abs v0
                  int v2 = rem v1 10 [proven]
                  check_index index v2 10
                  return
                """;

        assertThat(Listings.after(CheckElimination::run, listing)).isEqualTo(listing);
    }

    @Test
    void lengthOfWhichNothingIsKnownProvesNothing() {
        String listing = """
                b0:
                  long v0 = convert globalIdX
                  long v1 = mul v0 n
                  check_index index v0 v1
                  return
                """;

        assertThat(Listings.after(CheckElimination::run, listing)).contains("check_index");
    }

    @Test
    void onlyTheFastVariantReliesOnPreconditions() {
        String preconditions = """
                b0:
                  int v0 = add globalIdX n [proven at launch]
                  check_index index v0 a_length [proven at launch]
                  return
                """;

        assertThat(Listings.after(CheckElimination::assumePreconditions, preconditions))
                .isEqualTo(preconditions.replaceAll("  check.*\n", ""));
        assertThat(Listings.after(CheckElimination::dropPreconditions, preconditions))
                .isEqualTo(preconditions.replace(" [proven at launch]", ""));
    }
}
