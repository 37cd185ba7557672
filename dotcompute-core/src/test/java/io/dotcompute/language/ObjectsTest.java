package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.error.KernelTranslationException;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Objects that a kernel makes, and calls that depend on an object's class. */
@ParameterizedClass
@EnumSource
record ObjectsTest(Backend backend) {
    static class Vec implements Cloneable {
        float x;
        float y;

        Vec(float x, float y) {
            this.x = x;
            this.y = y;
        }

        Vec add(Vec other) {
            x += other.x;
            y += other.y;
            return this;
        }

        long bits() {
            return (long) Float.floatToIntBits(x) << 32 ^ Float.floatToIntBits(y);
        }

        Vec copy() {
            try {
                return (Vec) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static class Segment {
        Vec from;
        Vec to;
    }

    abstract static sealed class Account permits Savings, Loan {
        int balance = 10;

        abstract int interest();

        void settle() {
            balance += interest();
        }
    }

    static final class Savings extends Account {
        final int rate;

        Savings(int rate) {
            this.rate = rate;
        }

        @Override
        int interest() {
            return balance * rate / 7;
        }
    }

    static final class Loan extends Account {
        int missed;

        @Override
        int interest() {
            return -missed++;
        }

        @Override
        void settle() {
            super.settle();
            balance ^= 1;
        }
    }

    static class Settings {
        private int scale = 3;
        private Account account = new Savings(4);

        public int getScale() {
            return scale;
        }

        public int apply(int value) {
            return value * getScale() + account.balance;
        }
    }

    final class Inner {
        int twice(int value) {
            return backend == null ? 0 : 2 * value;
        }
    }

    @Test
    void aWriteShowsThroughEveryReferenceToTheObject() {
        backend.checkLongs(16, i -> {
            Vec a = new Vec(i, 1);
            Vec b = new Vec(2, i);
            Vec either = i % 3 == 0 ? a : b;
            Segment segment = new Segment();
            segment.from = a;
            segment.to = i % 2 == 0 ? either : a.copy();
            either.add(a).add(either);
            segment.to.x -= 5;
            segment.from.add(segment.to);
            return new long[] {a.bits(), b.bits(), either.bits(), segment.from.bits(), segment.to.bits()};
        });
    }

    @Test
    void objectsAreCarriedRoundLoops() {
        backend.checkLongs(12, i -> {
            Vec first = new Vec(1, 2);
            Vec previous = first;
            Vec current = new Vec(0, 1);
            Vec best = null;
            for (int k = 0; k < i; k++) {
                Vec next = k % 4 == 3 ? previous : new Vec(k, 0);
                next.add(current).add(previous);
                if (best == null || next.x % 3 == 1) {
                    best = next;
                }
                previous = current;
                current = next;
            }
            return new long[] {
                first.bits(), previous.bits(), current.bits(), best == null ? -1 : best.bits(), best == current ? 1 : 0
            };
        });
    }

    @Test
    void theClassChosenAtRunTimeDecidesTheMethod() {
        backend.checkEach(20, i -> {
            Account account = i % 2 == 0 ? new Savings(i) : new Loan();
            for (int k = 0; k < i; k++) {
                account.settle();
                if (account.balance % 5 == 0) {
                    account = account instanceof Loan loan ? new Savings(loan.missed) : new Loan();
                }
            }
            return account.balance * 2L + (account.getClass() == Loan.class ? 1 : 0);
        });
    }

    @Test
    void lambdasAndAnonymousClassesAreChosenAtRunTime() {
        backend.checkEach(12, i -> {
            IntUnaryOperator counting = new IntUnaryOperator() {
                private int calls;

                @Override
                public int applyAsInt(int value) {
                    return value + i * ++calls;
                }
            };
            IntUnaryOperator chosen = i % 3 == 0 ? counting : i % 3 == 1 ? x -> x * i : Math::abs;
            Function<Integer, Integer> boxed = x -> x + 1;
            return chosen.andThen(counting).applyAsInt(-i) * 100L
                    + chosen.applyAsInt(boxed.andThen(boxed).apply(i));
        });
    }

    @Test
    void aCapturedObjectIsCalledByItsClassAtEachLaunch() {
        Settings subclass = new Settings() {
            @Override
            public int getScale() {
                return -super.getScale();
            }
        };
        Settings changed = new Settings();
        changed.scale = 9;
        changed.account = new Loan();
        Inner inner = new Inner();
        for (Settings settings : List.of(new Settings(), subclass, changed)) {
            backend.checkEach(4, i -> settings.apply(inner.twice(i)));
        }
    }

    @Test
    void shortArraysHoldObjects() {
        Account[] captured = {new Savings(2), new Savings(5)};
        backend.checkEach(12, i -> {
            Vec[] corners = new Vec[4];
            for (int k = 0; k < corners.length; k++) {
                corners[k] = k == 3 ? corners[i % 3] : new Vec(k, i);
            }
            corners[i % 4].add(corners[(i + 1) % 4]);
            Account[] accounts = {new Loan(), new Savings(i)};
            long hash = captured[i % 2].interest();
            for (Vec corner : corners) {
                accounts[(int) corner.x % 2].settle();
                hash = hash * 31 + corner.bits();
            }
            return hash + accounts[0].balance * 1000L + accounts[1].balance;
        });
    }

    @Test
    void aRecordHasItsGeneratedMethods() {
        record Key(int id, double weight, Boolean flag) {}
        Key known = new Key(2, 0.5, true);
        backend.checkLongs(6, i -> {
            Key key = new Key(i % 3, i / 4.0, i < 5);
            return new long[] {key.hashCode(), key.equals(known) ? 1 : 0, known.equals(i == 2 ? null : key) ? 1 : 0};
        });
    }

    static final class Fork {
        final Fork left;
        final Fork right;
        int visits;

        Fork(Fork both) {
            left = both;
            right = both;
        }

        Fork underEight() {
            return new Fork(new Fork(new Fork(new Fork(new Fork(new Fork(new Fork(new Fork(this))))))));
        }
    }

    @Test
    void anObjectThatIsReachedInBillionsOfWaysIsRefused() {
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> backend.checkEach(2, i -> {
                    Fork leaf = new Fork(null);
                    Fork root = leaf.underEight().underEight().underEight().underEight();
                    for (int k = 0; k < i; k++) {
                        leaf.visits += new int[] {1, 2}[k & 1];
                    }
                    return root.left.right.visits;
                }))
                .withMessageContaining("Keep its elements in an array");
    }
}
