package io.dotcompute.spring.ai;

import io.dotcompute.search.Precision;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.test.vectorstore.BaseVectorStoreTests;
import org.springframework.ai.vectorstore.VectorStore;

/** The tests that Spring AI has for every store. */
@ParameterizedClass
@CsvSource({"OPENCL, FLOAT, true", "OPENCL, HALF, false", "JVM, FLOAT, false"})
class SpringAiSuiteTest extends BaseVectorStoreTests {
    private final DotComputeVectorStore.Builder builder;
    private final boolean durable;

    @TempDir
    Path directory;

    SpringAiSuiteTest(Stores device, Precision precision, boolean durable) {
        this.builder = device.builder().precision(precision);
        this.durable = durable;
    }

    @Override
    protected void executeTest(Consumer<VectorStore> test) {
        try (DotComputeVectorStore store =
                builder.directory(durable ? directory : null).build()) {
            // The suite allows a search five seconds, which the first build of a kernel may take.
            store.add(Stores.numbered(0, 3));
            Stores.all(store);
            store.delete("number >= 0");
            test.accept(store);
        }
    }
}
