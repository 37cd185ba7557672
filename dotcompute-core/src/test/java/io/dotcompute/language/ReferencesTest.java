package io.dotcompute.language;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Null tests, identity, casts and enums. */
@ParameterizedClass
@EnumSource
@SuppressWarnings("EnumOrdinal")
record ReferencesTest(Backend backend) {
    private static int counter;

    @SuppressWarnings("ImmutableEnumChecker")
    enum Unit {
        GRAM(1),
        KILO(1000) {
            @Override
            long convert(int amount) {
                return super.convert(amount) + 1;
            }
        },
        TONNE(1_000_000);

        final int factor;

        Unit(int factor) {
            this.factor = factor;
        }

        long convert(int amount) {
            return (long) amount * factor;
        }
    }

    sealed interface Shape permits Circle, Square {}

    record Circle(int radius) implements Shape {}

    record Square(int side) implements Shape {}

    static final class Options {
        int[] weights;
        Integer limit;
        Shape shape;
    }

    @Test
    void whatIsNullMayDifferFromLaunchToLaunch() {
        for (int round = 0; round < 4; round++) {
            Options options = round == 3 ? null : new Options();
            if (options != null) {
                options.weights = round == 0 ? null : new int[] {5, 6, 7};
                options.limit = round == 1 ? null : 2;
                options.shape = round == 0 ? new Circle(3) : round == 1 ? new Square(4) : null;
            }
            backend.checkEach(
                    3,
                    i -> options == null
                            ? -1
                            : (options.weights == null ? 1 : options.weights[i])
                                    + (options.limit != null ? 10 * options.limit : 0)
                                    + (options.shape instanceof Circle circle ? 100L * circle.radius : 0));
        }
    }

    @Test
    void capturedArraysAndObjectsKeepTheirIdentity() {
        int[] first = {1};
        Options one = new Options();
        for (boolean same : List.of(true, false)) {
            int[] second = same ? first : new int[] {1};
            Options other = same ? one : new Options();
            backend.checkEach(4, i -> {
                int[] local = new int[1];
                int[] chosen = i == 0 ? first : i == 1 ? second : local;
                return (chosen == first ? 1L : 0) + (chosen == local ? 2 : 0) + (one == other ? 4 : 0);
            });
        }
    }

    @Test
    void enumsHaveFieldsMethodsAndSwitches() {
        for (Unit captured : Unit.values()) {
            backend.checkLongs(6, i -> {
                Unit unit = Unit.values()[i % 3];
                int kind = switch (i < 3 ? unit : captured) {
                    case GRAM -> 7;
                    case KILO -> 8;
                    case TONNE -> 9;
                };
                return new long[] {kind, unit.convert(i), captured.factor, unit == captured ? 1 : 0, unit.ordinal()};
            });
        }
    }

    @Test
    void aBadCastOrANullThrows() {
        backend.checkOutcomes(4, i -> {
            Shape shape = i == 0 ? new Circle(3) : i == 1 ? new Square(2) : i == 2 ? null : new Circle(i);
            return ((Circle) shape).radius();
        });
    }

    @Test
    void anArrayRefusesAnotherClass() {
        backend.checkOutcomes(3, i -> {
            Object[] shapes = new Circle[2];
            shapes[i] = i == 1 ? new Square(1) : new Circle(5);
            return ((Circle) shapes[0]).radius();
        });
    }

    @Test
    void aStaticFieldIsReadAtEachLaunch() {
        for (counter = 1; counter < 3; counter++) {
            backend.checkEach(2, i -> counter + i);
        }
    }
}
