package io.dotcompute.spring.ai;

import static org.awaitility.Awaitility.await;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.ComputeException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;

/** What the tests share. Nobody closes the runtimes. */
enum Stores {
    OPENCL,
    JVM;

    private static final Map<Stores, ComputeRuntime> SHARED = new ConcurrentHashMap<>();

    ComputeRuntime.Builder runtimeBuilder() {
        return this == JVM
                ? ComputeRuntime.builder().device(Device.jvm())
                : ComputeRuntime.builder().device(DeviceSelector.auto().fallback(DeviceSelector.Fallback.FAIL));
    }

    DotComputeVectorStore.Builder builder() {
        return DotComputeVectorStore.builder(
                SHARED.computeIfAbsent(this, kind -> runtimeBuilder().build()), new TestModel());
    }

    static DotComputeVectorStore open(Path directory) {
        return Reused.BUILDER.directory(directory).build();
    }

    /** Each new builder loads a tokenizer. */
    private static final class Reused {
        static final DotComputeVectorStore.Builder BUILDER = JVM.builder().batchingStrategy(List::of);
    }

    static List<Document> numbered(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> new Document("id" + i, "text " + i, Map.of("number", i)))
                .toList();
    }

    /** Every document, with its score for a query that is at a sharp angle to all of them. */
    static List<Document> all(VectorStore store) {
        return store.similaritySearch(SearchRequest.builder()
                .query("=1" + ",1".repeat(TestModel.DIMENSIONS - 1))
                .topK(Integer.MAX_VALUE)
                .build());
    }

    static void lose(Context context) {
        DeviceContext.of(context).session().lose(new ComputeException("unplugged"));
    }

    static void loseAndAwaitRebuild(Context context) {
        lose(context);
        await().until(() -> context.state() == Context.State.READY);
    }
}
