package io.dotcompute.translate.internal.passes;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Listing;
import io.dotcompute.translate.internal.ir.Listings;
import org.junit.jupiter.api.Test;

class StageSplitTest {
    @Test
    void onlyWhatIsNeededAfterAGridBarrierIsSaved() {
        Stages stages = StageSplit.atGridBarriers(Listings.parse("""
                b0:
                  int v0 = load a globalIdX
                  int v1 = add v0 1
                  grid_barrier divergence
                  store a globalIdX v1
                  return
                """));

        assertThat(stages.graphs()).map(Listing::of).containsExactly("""
                b0:
                  int v0 = load a globalIdX
                  int v1 = add v0 1
                  long v2 = convert v1
                  store saved 0 v2
                  next_stage 1
                  return
                """, """
                b0:
                  long v0 = load saved 0
                  int v1 = convert v0
                  store a globalIdX v1
                  next_stage -1
                  return
                """);
    }
}
