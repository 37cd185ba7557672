package io.dotcompute.translate.internal.passes;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Listing;
import io.dotcompute.translate.internal.ir.Listings;
import io.dotcompute.translate.internal.ir.Verifier;
import org.junit.jupiter.api.Test;

class BarrierDivergenceTest {
    private static final String RETURN_IF = """
            b0:
              bool v0 = compare < ID n
              branch v0 b1 b2
            b1:
              barrier divergence
              return
            b2:
              return
            """;

    @Test
    void wholeGroupMayReturnBeforeABarrier() {
        String listing = RETURN_IF.replace("ID", "groupIdX");

        assertThat(safe(listing)).isEqualTo(listing);
    }

    @Test
    void groupVotesIfOnlySomeItemsMayReturn() {
        assertThat(safe(RETURN_IF.replace("ID", "localIdX")))
                .contains("store votes", "throw divergence")
                .doesNotContain("barrier divergence");
    }

    @Test
    void itemThatFaultsStillReachesTheBarrier() {
        assertThat(safe("""
                b0:
                  check_not_zero divisor localIdX
                  barrier divergence
                  return
                """)).contains("fail divisor").doesNotContain("check_not_zero", "throw");
    }

    @Test
    void checkAfterTheLastBarrierNeedsNoVote() {
        String listing = """
                b0:
                  barrier divergence
                  check_not_zero divisor localIdX
                  return
                """;

        assertThat(safe(listing)).isEqualTo(listing);
    }

    private static String safe(String listing) {
        Graph graph = BarrierDivergence.run(Listings.parse(listing));
        Verifier.verify(graph);
        return Listing.of(graph);
    }
}
