package io.dotcompute.bench;

import static io.dotcompute.launch.ExecutionConfiguration.create2D;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.bench.RayTracer.Material;
import io.dotcompute.bench.RayTracer.Plane;
import io.dotcompute.bench.RayTracer.Shape;
import io.dotcompute.bench.RayTracer.Sphere;
import io.dotcompute.bench.RayTracer.Vec;
import io.dotcompute.kernel.IntArray;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Java written with objects, against OpenCL C of the same algorithm written with structs. */
final class ObjectRows {
    private static final double LEAST_SPEED = 0.9;
    private static final int SPHERES = 14;
    private static final int FLOATS_PER_SHAPE = 9;
    private static final int WARM_UP_SIDE = 32;

    private ObjectRows() {}

    static List<Row> rows() {
        return List.of(new Row("objects.ray-tracer", ObjectRows::rayTracer));
    }

    private static Outcome rayTracer(Bench bench) {
        int side = bench.size(4096, 512, 32);
        float step = 1.5f / side;
        Shape[] shapes = scene();
        Vec light = new Vec(-1, 2, -1).normalize();
        RayTracer tracer = new RayTracer(shapes, light);
        int[] hostPixels = new int[side * side];
        IntArray pixels = bench.upload(hostPixels);
        ObjIntConsumer<ComputeRuntime> trace = (compute, corner) -> compute.forEach(
                corner, corner, (x, y) -> pixels.set(y * side + x, tracer.pixel(x * step - 0.75f, 0.75f - y * step)));
        // Whole pictures are too few for the JIT to compile what packs the shapes.
        trace.accept(bench.compute, side);
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(bench.pace.jitMillis);
        while (System.nanoTime() - end < 0) {
            trace.accept(bench.compute, WARM_UP_SIDE);
        }
        return new KernelContest<>(bench, side + " x " + side, Output.of(hostPixels, pixels))
                        .java(compute -> trace.accept(compute, side))
                        .openCl(
                                "ray_tracer",
                                create2D(side, side),
                                side,
                                step,
                                light.x,
                                light.y,
                                light.z,
                                shapes.length,
                                asStructs(shapes),
                                hostPixels)
                        .stream(out -> Loops.forEach(side, y -> {
                            for (int x = 0; x < side; x++) {
                                out[y * side + x] = tracer.pixel(x * step - 0.75f, 0.75f - y * step);
                            }
                        }))
                        .run(LEAST_SPEED);
    }

    /** Random spheres before a floor and a wall. */
    private static Shape[] scene() {
        Random random = new Random(1);
        Supplier<Material> material = () -> new Material(
                new Vec(random.nextFloat(), random.nextFloat(), random.nextFloat()), random.nextFloat(0.7f));
        Stream<Shape> planes = Stream.of(
                new Plane(new Vec(0, 1, 0), -3, material.get()), new Plane(new Vec(0, 0, -1), -14, material.get()));
        Stream<Shape> spheres = Stream.generate(() -> new Sphere(
                new Vec(random.nextFloat(-5, 5), random.nextFloat(-2, 4), random.nextFloat(6, 12)),
                random.nextFloat(0.6f, 1.5f),
                material.get()));
        return Stream.concat(planes, spheres.limit(SPHERES)).toArray(Shape[]::new);
    }

    private static float[] asStructs(Shape[] shapes) {
        FloatBuffer structs = FloatBuffer.allocate(FLOATS_PER_SHAPE * shapes.length);
        for (Shape shape : shapes) {
            if (shape instanceof Sphere sphere) {
                put(structs.put(Float.intBitsToFloat(1)), sphere.centre(), sphere.radius());
            } else if (shape instanceof Plane plane) {
                put(structs.put(0), plane.normal(), plane.offset());
            }
            put(structs, shape.material().colour(), shape.material().mirror());
        }
        return structs.array();
    }

    private static void put(FloatBuffer structs, Vec vector, float number) {
        structs.put(vector.x).put(vector.y).put(vector.z).put(number);
    }
}
