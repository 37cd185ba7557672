package io.dotcompute.algorithms;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import io.dotcompute.translate.internal.PackedArray;
import java.util.function.IntPredicate;

/**
 * An inner join. Each left key finds its run among the sorted right keys, and a scan of the runs' lengths places the pairs.
 * Each pair then has an item of its own, so a key with many matches holds up nothing.
 */
final class Join {
    private static final PrivateKernel FIND_RUNS = PrivateKernel.of(Join.class, "findRuns");

    private Join() {}

    static <I> Matches<I> run(Results results, NumberType<?> type, Object left, Object right) {
        Job job = results.job();
        DeviceScope scope = job.scope();
        int lefts = Arguments.intLength("A join", "left", left);
        Arguments.intLength("A join", "right", right);
        SortedKeys sorted = SortedKeys.of(job, type, right);
        IntArray runStarts = scope.ints(lefts);
        LongArray before = scope.longs(lefts + 1L);
        FIND_RUNS.execute(scope, ExecutionConfiguration.create1D(lefts), type, left, sorted.keys(), runStarts, before);
        Scan.run(job, NumberType.LONG, before, false);
        long pairs = before.get(lefts);
        if (pairs > PackedArray.MAX_LENGTH) {
            throw new RequestTooLargeException(
                    "A join gives at most " + PackedArray.MAX_LENGTH + " pairs, but these keys make " + pairs);
        }
        IntArray rightIndices = sorted.indices();
        IntArray ofLeft = scope.ints(pairs);
        IntArray ofRight = scope.ints(pairs);
        scope.forEach((int) pairs, pair -> {
            int owner = firstWhere(lefts, i -> before.get(i + 1L) > pair);
            ofLeft.set(pair, owner);
            ofRight.set(pair, rightIndices.get(runStarts.get(owner) + (pair - before.get(owner))));
        });
        return results.deliver(new Results.Part(ofLeft, left), new Results.Part(ofRight, left), Matches<I>::new);
    }

    static void findRuns(NumberType<?> type, DeviceArray left, DeviceArray sorted, IntArray starts, LongArray lengths) {
        int i = WorkItem.globalId(0);
        long key = type.get(left, i).longValue();
        int count = (int) type.length(sorted);
        int start = firstWhere(count, at -> type.get(sorted, at).longValue() >= key);
        starts.set(i, start);
        lengths.set(i, firstWhere(count, at -> type.get(sorted, at).longValue() > key) - start);
    }

    /** A binary search. It gives {@code count} if the test never holds. */
    private static int firstWhere(int count, IntPredicate test) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
