package io.dotcompute.translate.internal.frontend;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class MethodCodeTest {
    /** Blocks are compared by identity, so a translation that saw two graphs of a method would drop code. */
    @Test
    void threadsThatFirstReadAMethodTogetherGetOneGraph() throws Exception {
        Method[] methods = BigDecimal.class.getDeclaredMethods();
        CyclicBarrier together = new CyclicBarrier(2);
        Callable<List<FlowGraph>> read = () -> {
            List<FlowGraph> graphs = new ArrayList<>();
            for (Method method : methods) {
                MethodCode code = MethodCode.of(method);
                together.await();
                graphs.add(code.flowGraph());
            }
            return graphs;
        };
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            List<Future<List<FlowGraph>>> results = threads.invokeAll(List.of(read, read));
            assertThat(results.get(0).get()).isEqualTo(results.get(1).get());
        } finally {
            threads.shutdown();
        }
    }
}
