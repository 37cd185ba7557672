package io.dotcompute.translate.internal.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class VerifierTest {
    @Test
    void listingReadsBackAsItWasWritten() {
        String listing = """
                b0:
                  jump b1
                b1:
                  int v0 = phi 0 v2
                  bool v1 = compare < v0 a_length
                  branch v1 b2 b3
                b2:
                  check_index index v0 a_length [proven at launch]
                  store a v0 globalIdX
                  int v2 = add v0 1 [proven]
                  jump b1
                b3:
                  return
                """;

        assertThat(Listing.of(Listings.parse(listing))).isEqualTo(listing);
    }

    @Test
    void valueFromOneArmMayNotBeUsedInTheOther() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Listings.parse("""
                b0:
                  bool v0 = compare < n 0
                  branch v0 b1 b2
                b1:
                  int v1 = add n 1
                  return
                b2:
                  store a 0 v1
                  return
                """))
                .withMessageContaining("a use before its definition");
    }

    @Test
    void phiNeedsAnInputForEachEdge() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Listings.parse("""
                b0:
                  jump b1
                b1:
                  int v0 = phi 0
                  jump b1
                """))
                .withMessageContaining("a phi that does not fit its edges");
    }

    @Test
    void operandsMustHaveOneType() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Listings.parse("""
                b0:
                  long v0 = add globalIdX 1
                  return
                """))
                .withMessageContaining("operands of different types");
    }
}
