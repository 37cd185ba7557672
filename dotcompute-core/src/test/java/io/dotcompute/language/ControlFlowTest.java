package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.language.Edges.PAIRS;
import static io.dotcompute.language.Edges.bit;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.int2;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record ControlFlowTest(Backend backend) {
    private static final int[] PRIMES = {2, 3, 5, 7, 11, 13};

    @Test
    void everyKindOfLoopIteratesAsOftenAsInJava() {
        backend.checkLongs(100, i -> {
            long counted = 0;
            for (int k = 0; k < i; k += 3) {
                counted = counted * 3 + k;
            }
            long downwards = 0;
            for (long k = i; k >= -2; k--) {
                downwards = downwards * 5 + k;
            }
            int steps = 0;
            int n = i + 1;
            while (n != 1) {
                n = n % 2 == 0 ? n / 2 : 3 * n + 1;
                steps++;
            }
            int digits = 0;
            int rest = i * i;
            do {
                digits++;
                rest /= 10;
            } while (rest > 0);
            int each = 0;
            for (int prime : PRIMES) {
                each += i % prime;
            }
            int met = 0;
            for (int low = 0, high = i; low < high; low++, high -= 2) {
                met += high - low;
            }
            int halves = 0;
            for (float x = i; x > 0.1f; x /= 2) {
                halves++;
            }
            int wrapped = 0;
            for (int k = Integer.MAX_VALUE - i; k > 0; k += 7) {
                wrapped++;
            }
            int bytes = 0;
            for (byte k = (byte) i; k >= 0; k++) {
                bytes++;
            }
            return new long[] {counted, downwards, steps, digits, each, met, halves, wrapped, bytes};
        });
    }

    @Test
    void conditionsMayChangeWhatTheyTest() {
        backend.checkLongs(40, i -> {
            int prefix = i;
            long a = 0;
            while (--prefix > 0) {
                a = a * 3 + prefix;
            }
            int postfix = i;
            long b = 0;
            while (postfix-- > 0) {
                b = b * 3 + postfix;
            }
            int last = i;
            long c = 0;
            do {
                c += last;
            } while (--last >= 0 && c < 200);
            int bits = i;
            int d = 0;
            while ((bits >>= 1) != 0) {
                d++;
            }
            int at = 0;
            while (at < PRIMES.length && PRIMES[at++] < i) {
                d += 100;
            }
            return new long[] {a, prefix, b, postfix, c, last, d, at};
        });
    }

    @Test
    void variablesThatSwapInALoopKeepTheirOldValues() {
        backend.checkLongs(60, i -> {
            long previous = 0;
            long current = 1;
            int x = 1;
            int y = 2;
            int z = 3;
            int lagging = -1;
            for (int k = 0; k < i; k++) {
                long next = previous + current;
                previous = current;
                current = next;
                int first = x;
                x = y;
                y = z;
                z = first;
                lagging = k;
            }
            return new long[] {previous, current, x, y, z, lagging};
        });
    }

    @Test
    @SuppressWarnings("LabelledBreakTarget")
    void labelsAndEarlyReturnsLeaveTheRightLoops() {
        backend.checkLongs(200, i -> {
            long trace = 0;
            rows:
            for (int row = 0; row < 6; row++) {
                columns:
                for (int column = 0; column < 6; column++) {
                    for (int depth = 0; ; depth++) {
                        int key = (i + row * 7 + column * 3 + depth) % 23;
                        trace = trace * 31 + key;
                        if (key == 0) {
                            break rows;
                        }
                        if (key % 11 == 1) {
                            continue rows;
                        }
                        if (key % 5 == 2) {
                            continue columns;
                        }
                        if (key % 7 == 3) {
                            break columns;
                        }
                        if (key % 2 == 0) {
                            continue;
                        }
                        if (depth > 2) {
                            break;
                        }
                    }
                    trace++;
                }
                trace ^= row;
            }
            int skipped = 1;
            block:
            {
                if (i % 3 == 0) {
                    break block;
                }
                skipped = 2;
                if (i % 5 == 0) {
                    break block;
                }
                skipped = 3;
            }
            return new long[] {trace, skipped, firstPairWithSum(i % 30)};
        });
    }

    private static int firstPairWithSum(int sum) {
        if (sum < 4) {
            return -2;
        }
        for (int a : PRIMES) {
            for (int b : PRIMES) {
                if (a + b == sum) {
                    return a * 100 + b;
                }
            }
        }
        return -1;
    }

    @Test
    void anItemThatReturnsEarlyWritesNothingMore() {
        backend.check(300, () -> indices(300), out -> i -> {
            if (i % 4 == 0) {
                return;
            }
            out[i] = -1;
            for (int k = 0; k < i; k++) {
                if (k * k == i) {
                    return;
                }
                out[i] -= k;
            }
            out[i] *= 2;
        });
    }

    @Test
    @SuppressWarnings({"FallThrough", "StatementSwitchToExpressionSwitch"})
    void switchesChooseFallThroughAndYield() {
        backend.checkLongs(Edges.COUNT, i -> {
            int key = int1(i);
            int dense = 0;
            switch (key) {
                case -2:
                    dense += 1;
                case -1:
                    dense += 10;
                    break;
                default:
                    dense += 100;
                case 1:
                    dense += 1000;
                case 2:
                case 3:
                    dense += 10_000;
            }
            long sparse = switch (key) {
                case Integer.MIN_VALUE -> 1;
                case Integer.MAX_VALUE, 65_536, -129 -> Long.MAX_VALUE;
                case 7 -> {
                    long sum = 0;
                    for (int k = 0; k < i; k++) {
                        sum += k;
                    }
                    yield sum;
                }
                default ->
                    switch ((byte) key) {
                        case -1 -> 5;
                        case 0 -> 6;
                        default -> 7;
                    };
            };
            int letter = 1000
                    + i
                            * switch ((char) key) {
                                case 'A', '@' -> 1;
                                case '\uffff' -> 2;
                                default -> 3;
                            };
            long machine = 0;
            int state = i % 4;
            running:
            for (int k = 0; k < 20; k++) {
                switch (state) {
                    case 0:
                        state = k % 3 + 1;
                        continue;
                    case 1:
                        state = 3;
                        break;
                    case 2:
                        if (k > i % 9) {
                            break running;
                        }
                        state = 0;
                        break;
                    default:
                        state = (k + i) % 3;
                }
                machine = machine * 7 + state;
            }
            return new long[] {dense, sparse, letter, machine};
        });
    }

    /** Each of these makes javac jump to the next instruction. */
    @Test
    void branchesThatGoNowhereSkipNothing() {
        backend.checkLongs(8, i -> {
            long value = i;
            switch (i) {
                default -> value *= 3;
            }
            value += switch (i) {
                default -> 5;
            };
            do {
                value ^= 9;
                break;
            } while (i > 0);
            value *= 7;
            if (i > 2) {
                value++;
            } else {
            }
            value <<= 1;
            return new long[] {value};
        });
    }

    @Test
    @SuppressWarnings("ShortCircuitBoolean")
    void shortCircuitsSkipTheirEffectsAndFaults() {
        backend.checkLongs(PAIRS, i -> {
            int a = int1(i);
            int b = int2(i);
            int calls = 0;
            boolean first = (a > 0 && ++calls > 0) || (b > 0 && (calls += 10) > 5) || (calls += 100) < 0;
            boolean eager = (a > 0) & (++calls > 0);
            boolean flag = a % 2 == 0;
            flag ^= b % 2 == 0;
            flag |= a == b;
            return new long[] {
                bit(first),
                bit(eager),
                bit(flag),
                calls,
                bit(b != 0 && a / b > 1),
                bit(a < 0 || a >= PRIMES.length || PRIMES[a] > 3),
                a >= 0 && a < PRIMES.length ? PRIMES[a] : b == 0 ? -1 : a % b,
                a + (a > b ? (b > 0 ? 1 : 2L) : (a > 0 ? 3 : 4)) * b,
                bit(a > 0 ? b > 0 : b < -1)
            };
        });
    }

    @Test
    void oneSlotMayHoldSeveralTypesInTurn() {
        backend.checkDoubles(50, i -> {
            double total = 0;
            for (int round = 0; round < 3; round++) {
                if ((i + round) % 3 == 0) {
                    int value = i * 7;
                    int other = value + round;
                    total += other;
                } else if ((i + round) % 3 == 1) {
                    float value = i * 0.3f;
                    total += value;
                } else {
                    long value = i * 5_000_000_000L;
                    total += (double) value;
                }
                {
                    int[] value = {i, round};
                    total += value[i % 2];
                }
                double value = total / 3;
                total -= value;
            }
            return new double[] {total};
        });
    }
}
