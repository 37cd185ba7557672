package io.dotcompute.spring.shop;

import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.StreamPoolCustomizer;
import org.springframework.stereotype.Component;

@Component
class SmallPool implements StreamPoolCustomizer {
    @Override
    public void customize(StreamPool.Builder builder) {
        builder.maxQueues(7);
    }
}
