package io.dotcompute.language;

import static io.dotcompute.Runtimes.ramp;
import static io.dotcompute.language.Edges.double1;
import static io.dotcompute.language.Edges.float1;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.long1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record RecordsTest(Backend backend) {
    record Vec(float x, float y) {
        static final Vec UNIT = new Vec(1, 0);

        Vec(float both) {
            this(both, both);
        }

        Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y);
        }

        Vec times(Vec other) {
            return new Vec(x * other.x - y * other.y, x * other.y + y * other.x);
        }

        float norm() {
            return x * x + y * y;
        }
    }

    record Body(Vec position, Vec velocity, long id) {}

    record Everything(boolean z, byte b, char c, short s, int i, long l, float f, double d) {}

    record Ordered(int low, int high) {
        Ordered {
            if (low > high) {
                int swapped = low;
                low = high;
                high = swapped;
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Image(int width, float[] pixels) {
        float at(int x, int y) {
            return pixels[y * width + x];
        }
    }

    record Pair<A, B>(A first, B second) {}

    interface Shape {
        float area();
    }

    record Square(float side) implements Shape {
        @Override
        public float area() {
            return side * side;
        }
    }

    private static Body moved(Body body) {
        return body.id() % 2 == 0 ? body : new Body(body.position().plus(body.velocity()), body.velocity(), -body.id());
    }

    private static Body[] bodies() {
        return IntStream.range(0, 70)
                .mapToObj(i -> new Body(new Vec(i, -i), new Vec(0.1f * i), i * 3_000_000_001L))
                .toArray(Body[]::new);
    }

    @Test
    void recordsAreValuesInLoopsBranchesAndHelpers() {
        backend.checkFloats(200, i -> {
            Vec c = new Vec(i * 0.01f - 1.5f, 0.3f);
            Vec z = new Vec(0);
            int iterations = 0;
            for (; iterations < 50 && z.norm() < 4; iterations++) {
                z = z.times(z).plus(c);
            }
            Body body = moved(new Body(c, i > 50 ? z : Vec.UNIT, i));
            Ordered ordered = new Ordered(i, 100);
            Pair<Integer, Vec> pair = new Pair<>(i, c);
            Function<Float, Vec> constructor = Vec::new;
            Function<Vec, Float> accessor = Vec::y;
            Shape shape = new Square(i);
            Vec[] corners = {c, z, Vec.UNIT};
            return new float[] {
                z.x(),
                z.y(),
                iterations,
                body.position().x(),
                (float) body.id(),
                ordered.low(),
                ordered.high(),
                pair.first() + pair.second().x(),
                accessor.apply(constructor.apply(i * 2f)),
                shape.area(),
                corners[i % 3].x()
            };
        });
    }

    @Test
    void capturedRecordsBringTheirFieldsAndArrays() {
        for (int round = 1; round < 3; round++) {
            Body body = new Body(new Vec(round, 2), new Vec(3, -round), round);
            Image image = new Image(4 * round, ramp(64));
            Pair<Double, Vec> pair = new Pair<>(0.5 * round, new Vec(round));
            backend.checkFloats(16, i -> {
                Vec sum = body.position();
                for (int k = 0; k < i; k++) {
                    sum = sum.plus(body.velocity());
                }
                return new float[] {
                    sum.x(),
                    sum.y(),
                    moved(body).position().y(),
                    image.at(i % 4, i / 4),
                    (float) (pair.first() * pair.second().y())
                };
            });
        }
    }

    @Test
    void arraysOfNestedRecordsAreReadAndWritten() {
        backend.check(70, RecordsTest::bodies, bodies -> i -> bodies[i] = moved(bodies[i]));
    }

    @Test
    void fieldsOfEveryTypeSurviveTheTrip() {
        Everything[] in = IntStream.range(0, Edges.COUNT)
                .mapToObj(i -> new Everything(
                        i % 2 == 0,
                        (byte) int1(i),
                        (char) int1(i),
                        (short) int1(i),
                        int1(i),
                        long1(i),
                        float1(i),
                        double1(i)))
                .toArray(Everything[]::new);
        backend.check(in.length, () -> new Everything[in.length], out -> i -> {
            Everything e = in[i];
            out[i] = new Everything(
                    !e.z(),
                    (byte) (e.b() / 2),
                    (char) (e.c() / 2),
                    (short) (e.s() / 2),
                    e.i() / 2,
                    e.l() / 2,
                    -e.f(),
                    -e.d());
        });
    }

    @Test
    void elementsThatAreNotStoredKeepTheirIdentityAndNullCanBeStored() {
        Body[] before = bodies();
        before[3] = null;
        Body[] after = before.clone();
        backend.forEach(after.length, i -> {
            if (i % 3 == 1) {
                after[i] = null;
            } else if (after[i] == null) {
                after[i] = new Body(Vec.UNIT, Vec.UNIT, 9);
            }
        });
        assertThat(after[0]).isSameAs(before[0]);
        assertThat(after[1]).isNull();
        assertThat(after[3]).isEqualTo(new Body(Vec.UNIT, Vec.UNIT, 9));
    }

    @Test
    void aSearchMayStartFromNull() {
        Body[] bodies = bodies();
        backend.check(40, () -> new Vec[40], out -> i -> {
            Vec best = null;
            for (int k = 0; k < i; k++) {
                Vec candidate = bodies[k * 7 % bodies.length].position();
                if (best == null || candidate.norm() > best.norm()) {
                    best = candidate;
                }
            }
            out[i] = best;
        });
    }
}
