package io.dotcompute.spark;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.KernelCall;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.StructType;

/** Runs a body on the driver and translates its kernel, with no device, so that mistakes show before a job starts. */
final class DriverSideValidation {
    private static final Grid ROWS = new Grid(1, PlaceholderBatch.ROWS, 1, 1, 1, 1, 1, 0);

    private DriverSideValidation() {}

    static Layout check(SparkKernel.Body body, StructType schema, boolean caseSensitive) {
        checkSerializable(body);
        PlaceholderBatch batch = new PlaceholderBatch(schema, caseSensitive);
        KernelCall call = translate(body, batch);
        String kernel = "Kernel " + call.kernel().name();
        if (batch.outputArrays().isEmpty()) {
            throw new IllegalArgumentException(
                    kernel + " has no output. Ask for one with batch.output(name, type); it may have an input's name.");
        }
        if (call.kernel().needs(JavaKernel.Feature.WHOLE_GROUPS)
                || call.kernel().needs(JavaKernel.Feature.GRID_BARRIER)) {
            throw new IllegalArgumentException(
                    kernel
                            + " has barriers or local memory, but the rows of a batch do not form work-groups. Compute each row on its own.");
        }
        for (ArrayArgument array : call.arrays()) {
            if (array.written() && array.movesWithEachLaunch()) {
                throw new IllegalArgumentException(
                        kernel + " writes '" + array.name()
                                + "', which lies in an object or in an input taken as is, and would never come back from the executors. Write to an output.");
            }
        }
        Map<Object, String> written = writtenArrays(call);
        batch.outputArrays().forEach((column, array) -> {
            if (!written.containsKey(array)) {
                throw new IllegalArgumentException(kernel + " never writes its output '" + column + "'.");
            }
        });
        // An array that a second batch gets too was captured, and each task would write its own copy.
        for (Object array : writtenArrays(translate(body, new PlaceholderBatch(schema, caseSensitive)))
                .keySet()) {
            if (written.containsKey(array)) {
                throw new IllegalArgumentException(
                        kernel + " writes '" + written.get(array)
                                + "', which is not part of the batch and would never come back from the executors. Write to an output, and aggregate that with Spark.");
            }
        }
        // Planning refuses rows that provably conflict.
        if (requireNonNull(call.plan(ROWS).kernel()).needs(JavaKernel.Feature.SHARED_UPDATES)) {
            throw new IllegalArgumentException(
                    kernel
                            + " accumulates across rows, so its result would depend on how they are batched. Compute each row on its own, and aggregate with Spark.");
        }
        return batch.layout();
    }

    private static KernelCall translate(SparkKernel.Body body, Batch batch) {
        return JavaKernels.call(requireNonNull(body.bind(batch), "The body returned null in place of a kernel"));
    }

    /** Their names, by array. Arrays are equal only to themselves. */
    private static Map<Object, String> writtenArrays(KernelCall call) {
        return call.arrays().stream()
                .filter(ArrayArgument::written)
                .collect(Collectors.toMap(ArrayArgument::source, ArrayArgument::name, (first, second) -> first));
    }

    private static void checkSerializable(SparkKernel.Body body) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(body);
        } catch (NotSerializableException e) {
            throw new IllegalArgumentException(
                    "The body captures a " + e.getMessage()
                            + ", which cannot be sent to the executors. Copy the values that it needs to local variables first.",
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException("The body cannot be serialized", e);
        }
    }
}
