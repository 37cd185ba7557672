package io.dotcompute.translate.internal.ir;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** What the host evaluates to make the exception that an item has thrown. Safe from many threads. */
public interface HostExpression {
    /** What is known of one throw. */
    final class Report {
        private final long[] values;
        private final @Nullable Object[] shown;
        private final IdentityHashMap<HostExpression, @Nullable Object> results = new IdentityHashMap<>();

        Report(long[] values, @Nullable Object[] shown) {
            this.values = values;
            this.shown = shown;
        }

        /** The bits of a number that the item has recorded. */
        public long value(int slot) {
            return values[slot];
        }

        /** An object that the launch has read for its exceptions. */
        public @Nullable Object shown(int slot) {
            return shown[slot];
        }
    }

    @Nullable
    Object evaluate(Report report) throws Throwable;

    /** An expression that gives the same object each time within one throw. */
    static HostExpression once(HostExpression expression) {
        return report -> {
            if (!report.results.containsKey(expression)) {
                report.results.put(expression, expression.evaluate(report));
            }
            return report.results.get(expression);
        };
    }
}
