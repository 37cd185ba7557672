package io.dotcompute.translate.internal.passes;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Listings;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoopVersioningTest {
    @Test
    void linearIndexIsCheckedOnceBeforeTheClonedLoop() {
        assertThat(cloneOf("""
                  check_index index v0 a_length
                  store a v0 1
                """)).isEqualTo("""
                store a _ 1
                int _ = add _ 1 [proven]
                """);
    }

    @Test
    void indexFromDataIsClampedInALoopThatWritesNothing() {
        assertThat(cloneOf("""
                  int v3 = load keys v0
                  check_index index v3 a_length
                  int v4 = load a v3
                  check_index index v4 8
                """)).isEqualTo("""
                int _ = load keys _
                int _ = sub a_length 1
                int _ = clamp _ _
                bool _ = compare != _ _
                int _ = xor _ _
                int _ = or _ _
                int _ = load a _
                int _ = clamp _ 7
                bool _ = compare != _ _
                int _ = xor _ _
                int _ = or _ _
                int _ = add _ 1 [proven]
                """);
    }

    @Test
    void widenedIndexIsClampedAsAnInt() {
        assertThat(cloneOf("""
                  int v3 = load keys v0
                  long v4 = convert v3
                  check_index index v4 a_length
                """)).contains("int _ = clamp").doesNotContain("long _ = clamp");
    }

    @Test
    void countInLocalMemoryIsClampedToo() {
        assertThat(cloneOf(updating("int v4 = atomic add local8 v3 5"))).isEqualTo("""
                int _ = load keys _
                int _ = clamp _ 7
                bool _ = compare != _ _
                int _ = xor _ _
                int _ = or _ _
                int _ = atomic ADD local8 _ 5
                int _ = add _ 1 [proven]
                """);
    }

    @Test
    void loopWithSideEffectsKeepsItsCheck() {
        for (String update : List.of(
                "store local8 v3 1",
                "int v4 = atomic add counts v3 1",
                "int v4 = atomic max local8 v3 1",
                "int v4 = atomic add local8 v3 1\n  check_index index v4 8",
                "int v4 = atomic add local8 v3 1\n  int v5 = load local8 0\n  check_index index v5 8")) {
            assertThat(versioned(updating(update))).as(update).doesNotContain("clamp");
        }
    }

    @Test
    void indexIntoARowIsNotClamped() {
        assertThat(versioned("""
                  int v3 = load keys v0
                  check_index index v3 rows_length1
                """)).doesNotContain("clamp");
    }

    private static String updating(String update) {
        return "  int v3 = load keys v0\n  check_index index v3 8\n  " + update + "\n";
    }

    /** The body of the cloned loop, without its value numbers and the exits that only a CPU takes. */
    private static String cloneOf(String body) {
        String listing = versioned(body);
        String clone =
                listing.substring(listing.indexOf("\nb", listing.indexOf(" = phi ")) + 1, listing.indexOf("[proven]"))
                        + "[proven]\n";
        return clone.replaceAll("(?m)^(b\\d+:|  jump .*|  branch .*|.* on_cpu .*)\n|^  ", "")
                .replaceAll("\\bv\\d+", "_");
    }

    private static String versioned(String body) {
        return Listings.after(LoopVersioning::run, """
                b0:
                  jump b1
                b1:
                  int v0 = phi 0 v2
                  bool v1 = compare < v0 n
                  branch v1 b2 b3
                b2:
                BODY  int v2 = add v0 1
                  jump b1
                b3:
                  return
                """.replace("BODY", body));
    }
}
