package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.search.Precision;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;

/** The Spring AI vector store: the top 10 through {@code similaritySearch}, with a model that costs nothing. */
final class StoreRows {
    private static final int CALLERS = 256;
    private static final int TARGET_RATE = 40_000;
    private static final int TARGET_CORES = 16;
    private static final int ROUNDS = 3;
    private static final int CALLS_PER_ROUND = 20;
    private static final int LONGEST_ROUND_MILLIS = 20_000;
    private static final int CHECKED_CALLERS = 2;
    private static final double MOST_MEMORY = 1.3;
    private static final double MOST_GROWTH = 1.25;

    /** What any segment may have spare, and its rounding. */
    private static final int SPARE_BYTES = 128 << 10;

    private record Halves(LoadedStore loaded) {}

    private record Floats(LoadedStore loaded) {}

    /** Callers that each repeat a query of their own, and the last answer of each. */
    private record Searches(Load load, AtomicReferenceArray<List<String>> answers) {
        void check(Bench bench, int count, double tolerance, IntFunction<IntPredicate> allowed) {
            for (int i = 0; i < Math.min(CHECKED_CALLERS, answers.length()); i++) {
                int caller = i * (answers.length() - 1);
                corpus(bench).check(answers.get(caller), caller, count, allowed.apply(caller), tolerance);
            }
        }
    }

    private StoreRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("store.half-256", bench -> rate(bench, halves(bench), TARGET_RATE)),
                new Row("store.half-1", StoreRows::latency),
                new Row("store.filtered-256", StoreRows::filtered),
                new Row("store.float-256", bench -> rate(bench, floats(bench), 10_000)),
                new Row("store.recall", StoreRows::halfRecall),
                new Row("store.host-256", StoreRows::hostCost),
                new Row("store.peers", StoreRows::peers),
                new Row("store.memory", StoreRows::memory),
                new Row("store.scale", bench -> scale(bench, bench.size(2_000_000, 20_000, 500))));
    }

    /** It needs a heap of 40 GB and several minutes. */
    static Row tenMillion() {
        return new Row("store.ten-million", bench -> scale(bench, bench.size(10_000_000, 100_000, 1000)));
    }

    private static Corpus corpus(Bench bench) {
        return bench.shared(Corpus.class, Corpus::new);
    }

    private static int usualCount(Bench bench) {
        return bench.size(1_000_000, 10_000, 200);
    }

    private static LoadedStore unowned(Bench bench, Precision precision, int count) {
        return new LoadedStore(Metered.of(bench).compute, corpus(bench), precision, count);
    }

    private static LoadedStore load(Bench bench, Precision precision, int count) {
        return bench.own(unowned(bench, precision, count));
    }

    private static LoadedStore halves(Bench bench) {
        return bench.shared(Halves.class, () -> new Halves(unowned(bench, Precision.HALF, usualCount(bench)))).loaded;
    }

    private static LoadedStore floats(Bench bench) {
        return bench.shared(Floats.class, () -> new Floats(unowned(bench, Precision.FLOAT, usualCount(bench)))).loaded;
    }

    private static Searches time(Bench bench, int callers, IntFunction<List<String>> search) {
        AtomicReferenceArray<List<String>> answers = new AtomicReferenceArray<>(callers);
        Load load = new Load(
                IntStream.range(0, callers)
                        .<Runnable>mapToObj(caller -> () -> answers.set(caller, search.apply(caller)))
                        .toList(),
                1);
        load.run((bench.isFirstTime("store") ? 4 : 1) * bench.pace.jitMillis, false);
        if (bench.pace != Pace.UNTIMED) {
            // A round counts only the calls that end within it, so a slow side gets one long round.
            long start = System.nanoTime();
            load.run(0, false);
            long needed = Math.min(LONGEST_ROUND_MILLIS, CALLS_PER_ROUND * (System.nanoTime() - start) / 1_000_000);
            long usual = 12L * bench.pace.iterationMillis;
            for (int round = 0; round < (needed > ROUNDS * usual ? 1 : ROUNDS); round++) {
                load.run((int) Math.max(usual, needed), true);
            }
        }
        return new Searches(load, answers);
    }

    private static Load timeUnfiltered(Bench bench, LoadedStore loaded, int callers) {
        Searches searches = time(bench, callers, loaded::search);
        searches.check(bench, loaded.count, loaded.tolerance, caller -> document -> true);
        return searches.load;
    }

    private static Outcome outcome(double ratio, boolean met, String... cells) {
        return new Outcome(
                Double.isFinite(ratio) ? Outcome.Verdict.of(met) : Outcome.Verdict.CHECKED, ratio, List.of(cells));
    }

    private static Outcome withoutTarget(String size, String ours, String baseline, String others) {
        return outcome(Double.NaN, false, size, ours, baseline, others, "", "");
    }

    private static Outcome rate(Bench bench, LoadedStore loaded, int target) {
        Load load = timeUnfiltered(bench, loaded, CALLERS);
        double ratio = load.rate() / target;
        return outcome(ratio, ratio >= 1, loaded.size(), load.describe(), "", "", "", ">= " + target + "/s");
    }

    /** The CPU time of the JVM's threads for each search of a tiny store. It leaves out the collector's and the driver's. */
    private static Outcome hostCost(Bench bench) {
        LoadedStore loaded = load(bench, Precision.HALF, 32);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        LongSupplier batchNanos = () -> Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("dotcompute-"))
                .mapToLong(thread -> Math.max(0, threads.getThreadCpuTime(thread.getId())))
                .sum();
        for (int round = 0; round < ROUNDS; round++) {
            timeUnfiltered(bench, loaded, CALLERS);
        }
        LongAdder callerNanos = new LongAdder();
        LongAdder searches = new LongAdder();
        long before = batchNanos.getAsLong();
        Searches timed = time(bench, CALLERS, caller -> {
            long start = threads.getCurrentThreadCpuTime();
            List<String> found = loaded.search(caller);
            callerNanos.add(threads.getCurrentThreadCpuTime() - start);
            searches.increment();
            return found;
        });
        double onBatches = (batchNanos.getAsLong() - before) / 1e9 / searches.sum();
        double onCaller = callerNanos.sum() / 1e9 / searches.sum();
        timed.check(bench, loaded.count, loaded.tolerance, caller -> document -> true);
        // A batcher has two threads.
        double allowed = Double.isNaN(timed.load.rate())
                ? Double.NaN
                : Math.min(2 / onBatches, TARGET_CORES / (onCaller + onBatches));
        return outcome(
                allowed / TARGET_RATE,
                allowed >= TARGET_RATE,
                loaded.size(),
                Figures.time(onCaller) + " on the caller, " + Figures.time(onBatches) + " on the runtime's threads",
                "",
                timed.load.describe(),
                Double.isFinite(allowed)
                        ? "allows " + Figures.number(allowed) + "/s on " + TARGET_CORES + " cores"
                        : "",
                ">= " + TARGET_RATE + "/s");
    }

    private static Outcome latency(Bench bench) {
        Load load = timeUnfiltered(bench, halves(bench), 1);
        double millis = 1e3 / load.rate();
        return outcome(millis, millis < 1, halves(bench).size(), load.describe(), "", "", "", "< 1 ms");
    }

    private static Outcome filtered(Bench bench) {
        LoadedStore loaded = halves(bench);
        FilterExpressionBuilder where = new FilterExpressionBuilder();
        IntFunction<FilterExpressionBuilder.Op> tenant = caller -> where.eq("tenant", caller % Corpus.TENANTS);
        AtomicInteger unseen = new AtomicInteger();
        Searches repeated = time(
                bench,
                CALLERS,
                caller -> LoadedStore.search(
                        loaded.store, caller, tenant.apply(caller).build()));
        Searches fresh = time(bench, 1, caller -> {
            Filter.Expression filter = where.and(tenant.apply(caller), where.gt("number", unseen.decrementAndGet()))
                    .build();
            return LoadedStore.search(loaded.store, caller, filter);
        });
        for (Searches searches : List.of(repeated, fresh)) {
            searches.check(
                    bench,
                    loaded.count,
                    loaded.tolerance,
                    caller -> document -> document % Corpus.TENANTS == caller % Corpus.TENANTS);
        }
        return withoutTarget(
                loaded.size() + ", " + Corpus.TENANTS + " filters",
                repeated.load.describe(),
                "",
                "one caller with a new filter each time " + fresh.load.describe());
    }

    /** Of the exact answers' documents, the share that a search finds. */
    private static String recall(Bench bench, IntFunction<List<String>> search, LoadedStore exact) {
        int queries = bench.size(Corpus.QUERIES, 100, 5);
        long shared = IntStream.range(0, queries)
                .mapToLong(query -> search.apply(query).stream()
                        .filter(exact.search(query)::contains)
                        .count())
                .sum();
        double recall = (double) shared / (queries * Corpus.K);
        WrongResult.unless(recall > 0.2, "the recall is only " + recall);
        return String.format(Locale.ROOT, "recall %.4f", recall);
    }

    private static Outcome halfRecall(Bench bench) {
        return withoutTarget(halves(bench).size(), recall(bench, halves(bench)::search, floats(bench)), "float", "");
    }

    /** The peers get a caller for each core, with which they are fastest. */
    private static Outcome peers(Bench bench) {
        int count = bench.size(50_000, 3000, 100);
        int cores = Math.min(CALLERS, Runtime.getRuntime().availableProcessors());
        Corpus corpus = corpus(bench);
        LoadedStore exact = load(bench, Precision.FLOAT, count);
        LoadedStore half = load(bench, Precision.HALF, count);
        String ours =
                "half " + timeUnfiltered(bench, half, CALLERS).describe() + " " + recall(bench, half::search, exact)
                        + ", float " + timeUnfiltered(bench, exact, CALLERS).describe();

        // It logs a line for each document.
        System.setProperty("org.slf4j.simpleLogger.log." + SimpleVectorStore.class.getName(), "warn");
        VectorStore simple = SimpleVectorStore.builder(corpus).build();
        corpus.load(simple, 0, count);
        Searches simpleSearches = time(bench, cores, query -> LoadedStore.search(simple, query, null));
        simpleSearches.check(bench, count, exact.tolerance, caller -> document -> true);

        LuceneHnsw lucene = new LuceneHnsw(corpus, count);
        List<String> graphs = IntStream.of(Corpus.K, 10 * Corpus.K)
                .mapToObj(candidates -> {
                    IntFunction<List<String>> search =
                            query -> lucene.search(corpus.embed(Corpus.query(query)), candidates);
                    return "Lucene HNSW with " + candidates + " candidates "
                            + time(bench, cores, search).load.describe() + " " + recall(bench, search, exact);
                })
                .toList();
        return withoutTarget(
                exact.size(), ours, "SimpleVectorStore " + simpleSearches.load.describe(), String.join(", ", graphs));
    }

    /** The most that a store keeps between calls, while it is loaded and while most of it is deleted again. */
    private static Outcome memory(Bench bench) {
        int count = usualCount(bench);
        ComputeRuntime compute = bench.own(
                ComputeRuntime.builder().context(bench.compute.context()).build());
        LoadedStore loaded = bench.own(new LoadedStore(compute, corpus(bench), Precision.HALF, 0));
        double most = 0;
        for (int step = 0; step < 20; step++) {
            corpus(bench).load(loaded.store, count / 20 * step, count / 20 * (step + 1));
            most = Math.max(most, memoryRatio(compute, loaded));
        }
        long beforeSearches = held(compute);
        time(bench, CALLERS, loaded::search).check(bench, count, loaded.tolerance, caller -> document -> true);
        long workspace = held(compute) - beforeSearches;
        for (int tenant = 0; tenant < Corpus.TENANTS - 2; tenant++) {
            loaded.store.delete("tenant == " + tenant);
            most = Math.max(most, memoryRatio(compute, loaded));
        }
        IntPredicate left = document -> document % Corpus.TENANTS >= Corpus.TENANTS - 2;
        corpus(bench).check(loaded.search(0), 0, count, left, loaded.tolerance);
        return outcome(
                most,
                most <= MOST_MEMORY,
                Figures.count(count) + " x " + Corpus.DIMENSIONS,
                Figures.bytes(beforeSearches) + " when loaded",
                "vectors " + Figures.bytes((long) count * Corpus.DIMENSIONS * Short.BYTES),
                "searches " + Figures.bytes(workspace) + " more, peak during a copy "
                        + Figures.bytes(compute.memoryPool().statistics().peakLiveBytes()),
                Figures.number(most) + "x at most",
                "<= " + MOST_MEMORY);
    }

    private static long held(ComputeRuntime compute) {
        MemoryStatistics memory = compute.memoryPool().statistics();
        return memory.liveBytes() + memory.idleBytes();
    }

    private static double memoryRatio(ComputeRuntime compute, LoadedStore loaded) {
        double vectorBytes = (double) loaded.store.statistics().vectors() * Corpus.DIMENSIONS * Short.BYTES;
        return Math.max(0, compute.memoryPool().statistics().liveBytes() - SPARE_BYTES) / vectorBytes;
    }

    /** The time for each vector, to load and to search, against that in a store a tenth the size. */
    private static Outcome scale(Bench bench, int count) {
        double smallLoad;
        Load smallSearch;
        // The first store is for the JIT.
        unowned(bench, Precision.HALF, Math.min(count / 10, 100_000)).close();
        try (LoadedStore small = unowned(bench, Precision.HALF, count / 10)) {
            smallLoad = small.loadSeconds;
            smallSearch = timeUnfiltered(bench, small, 1);
        }
        LoadedStore large = load(bench, Precision.HALF, count);
        Load search = timeUnfiltered(bench, large, 1);
        double loadGrowth = large.loadSeconds / smallLoad / 10;
        double searchGrowth = smallSearch.rate() / search.rate() / 10;
        double growth = Math.max(loadGrowth, searchGrowth);
        return outcome(
                growth,
                growth <= MOST_GROWTH,
                large.size(),
                "load " + Figures.time(large.loadSeconds) + ", one caller " + search.describe(),
                "a tenth: load " + Figures.time(smallLoad) + ", one caller " + smallSearch.describe(),
                CALLERS + " callers " + timeUnfiltered(bench, large, CALLERS).describe() + ", device memory "
                        + Figures.bytes(large.store.statistics().deviceBytes()),
                Double.isFinite(growth)
                        ? Figures.number(loadGrowth) + "x and " + Figures.number(searchGrowth) + "x the time per vector"
                        : "",
                "<= " + MOST_GROWTH);
    }
}
