package io.dotcompute.translate.internal.passes;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Listings;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimplifierTest {
    @Test
    void constantsFoldAsInJavaAndDecideBranches() {
        assertThat(Listings.after(Simplifier::run, """
                b0:
                  int v0 = add 2147483647 1
                  int v1 = shr v0 63
                  bool v2 = compare < v1 0
                  branch v2 b1 b2
                b1:
                  store a 0 v1
                  return
                b2:
                  store a 1 v1
                  return
                """)).isEqualTo("""
                b0:
                  store a 0 -1
                  return
                """);
    }

    @Test
    void repeatedSumsAndChecksGoButLoadsStay() {
        assertThat(Listings.after(Simplifier::run, """
                b0:
                  int v0 = add n 1
                  check_index index v0 a_length
                  int v1 = load a v0
                  store b 0 v1
                  int v2 = add n 1
                  check_index index v2 a_length
                  int v3 = load a v2
                  store b 1 v3
                  return
                """)).isEqualTo("""
                b0:
                  int v0 = add n 1
                  check_index index v0 a_length
                  int v1 = load a v0
                  store b 0 v1
                  int v2 = load a v0
                  store b 1 v2
                  return
                """);
    }

    @Test
    void unusedDivisionGoesButItsCheckStays() {
        assertThat(Listings.after(Simplifier::run, """
                b0:
                  check_not_zero divisor n
                  int v0 = div globalIdX n
                  return
                """)).isEqualTo("""
                b0:
                  check_not_zero divisor n
                  return
                """);
    }

    @Test
    void testThatIsAlreadyInAChainIsNotRepeated() {
        assertThat(Listings.after(Simplifier::run, """
                b0:
                  bool v0 = compare > n 0
                  bool v1 = compare > m 0
                  bool v2 = and v0 v1
                  bool v3 = and v2 v0
                  bool v4 = and v3 v1
                  bool v5 = or v4 v1
                  int v6 = select v5 n m
                  store a 0 v6
                  return
                """)).isEqualTo("""
                b0:
                  bool v0 = compare > n 0
                  bool v1 = compare > m 0
                  bool v2 = and v0 v1
                  bool v3 = or v2 v1
                  int v4 = select v3 n m
                  store a 0 v4
                  return
                """);
    }

    @Test
    void cheapArmsBecomeASelect() {
        assertThat(Listings.after(Simplifier::run, choiceOf("add n 1"))).isEqualTo("""
                b0:
                  bool v0 = compare > n 0
                  int v1 = add n 1
                  int v2 = select v0 v1 7
                  store a 0 v2
                  return
                """);
    }

    @Test
    void armThatIsOnlySafeUnderItsTestStaysThere() {
        for (String arm : List.of("load a n", "div 9 n", "sub n 1 [proven]")) {
            assertThat(Listings.after(Simplifier::run, choiceOf(arm))).isEqualTo(choiceOf(arm));
        }
    }

    private static String choiceOf(String arm) {
        return """
                b0:
                  bool v0 = compare > n 0
                  branch v0 b1 b2
                b1:
                  int v1 = ARM
                  jump b3
                b2:
                  jump b3
                b3:
                  int v2 = phi v1 7
                  store a 0 v2
                  return
                """.replace("ARM", arm);
    }
}
