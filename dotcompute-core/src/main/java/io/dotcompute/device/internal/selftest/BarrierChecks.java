package io.dotcompute.device.internal.selftest;

import java.util.Arrays;
import java.util.stream.LongStream;

/** Barriers and local memory, in small versions of the forms that the algorithms use. */
final class BarrierChecks {
    private static final int MAX_GROUP_SIZE = 64;
    private static final int DIGITS = 16;
    private static final int SLOTS = 4;

    /** Small changes to the shape of product and rank hide the faults that they find in PoCL 7.1. */
    private static final String SOURCE = """
            // A matrix product of at most 8 by 8, by a group of one item.
            kernel void product(global const long *in, global long *out) {
              local int sums[64], right[32];
              int left[4];
              int m = (int) in[0], n = (int) in[1], terms = (int) in[2], across = (int) in[3];
              int top = get_group_id(0) / across * 8, side = (int) get_group_id(0) % across * 8;
              int height = min(8, m - top), width = min(8, n - side);
              for (int at = get_local_id(0); at < 64; at += get_local_size(0)) sums[at] = 0;
              barrier(CLK_LOCAL_MEM_FENCE);
              for (int from = 0; from < terms; from += 4) {
                for (int term = 0; term < 4; term++)
                  for (int column = 0; column < width; column++)
                    right[term * 8 + column] = from + term < terms ? (int) in[from + term + column] : 0;
                for (int row = 0; row < height; row++) {
                  for (int term = 0; term < 4; term++) left[term] = from + term < terms ? (int) in[row * 2 + from + term] : 0;
                  for (int column = 0; column < width; column++) {
                    int sum = sums[row * 8 + column];
                    for (int term = 0; term < 4; term++) sum += left[term] * right[term * 8 + column];
                    sums[row * 8 + column] = sum;
                  }
                }
              }
              for (int row = 0; row < 8 && top + row < m; row++)
                for (int column = 0; column < 8 && side + column < n; column++) out[row * width + column] = sums[row * 8 + column];
            }

            // The running sums of one group.
            kernel void scan(global const long *in, global long *out) {
              local int sums[128];
              int item = (int) get_local_id(0), items = (int) get_local_size(0);
              int sum = (int) in[item], side = 0;
              sums[item] = sum;
              barrier(CLK_LOCAL_MEM_FENCE);
              for (int distance = 1; distance < items; distance *= 2) {
                if (item >= distance) sum += sums[side + item - distance];
                side ^= 64;
                sums[side + item] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
              }
              out[item] = sum;
            }

            // For each key, how many earlier keys have the same digit.
            kernel void rank(global const long *in, global long *out) {
              local int counts[16], peers[64];
              int ranks[4];
              int item = (int) get_local_id(0), items = (int) get_local_size(0);
              for (int at = item; at < 16; at += items) counts[at] = 0;
              barrier(CLK_LOCAL_MEM_FENCE);
              for (int slot = 0; slot < 4; slot++) {
                int digit = (int) in[slot * items + item] & 15;
                peers[item] = digit;
                barrier(CLK_LOCAL_MEM_FENCE);
                int earlier = 0, same = 0;
                for (int other = 0; other < items; other++) {
                  same += peers[other] == digit;
                  earlier += other < item && peers[other] == digit;
                }
                int before = counts[digit];
                barrier(CLK_LOCAL_MEM_FENCE);
                if (earlier == 0) counts[digit] = before + same;
                barrier(CLK_LOCAL_MEM_FENCE);
                ranks[slot] = before + earlier;
                barrier(CLK_LOCAL_MEM_FENCE);
              }
              for (int slot = 0; slot < 4; slot++) out[slot * items + item] = ranks[slot];
            }
            """;

    private BarrierChecks() {}

    static void run(KernelRunner runner, String options) {
        product(runner, runner.kernel(SOURCE, options, "product"));
        scan(runner, runner.kernel(SOURCE, options, "scan"));
        rank(runner, runner.kernel(SOURCE, options, "rank"));
    }

    private static long[] values(int count) {
        return LongStream.range(0, count).map(i -> i * i * 37 % 101 + 1).toArray();
    }

    private static void product(KernelRunner runner, long kernel) {
        int rows = 3;
        int columns = 5;
        int terms = 7;
        long[] in = values(32);
        System.arraycopy(new long[] {rows, columns, terms, 1}, 0, in, 0, 4);
        long[] expected = new long[rows * columns];
        for (int at = 0; at < expected.length; at++) {
            for (int term = 0; term < terms; term++) {
                expected[at] += in[at / columns * 2 + term] * in[term + at % columns];
            }
        }
        WrongAnswer.unlessEqual(
                "a matrix product in local memory", runner.run(kernel, 1, 1, in, expected.length), expected);
    }

    private static void scan(KernelRunner runner, long kernel) {
        int items = runner.groupSize(kernel, MAX_GROUP_SIZE);
        long[] expected = values(items);
        Arrays.setAll(expected, i -> i == 0 ? expected[0] : expected[i - 1] + expected[i]);
        WrongAnswer.unlessEqual("a scan across a group", runner.run(kernel, 1, items, values(items), items), expected);
    }

    private static void rank(KernelRunner runner, long kernel) {
        int items = runner.groupSize(kernel, MAX_GROUP_SIZE);
        long[] keys = values(SLOTS * items);
        int[] counts = new int[DIGITS];
        long[] expected = new long[keys.length];
        Arrays.setAll(expected, i -> counts[(int) keys[i] % DIGITS]++);
        WrongAnswer.unlessEqual(
                "the ranking step of a sort", runner.run(kernel, 1, items, keys, keys.length), expected);
    }
}
