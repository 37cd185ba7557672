package io.dotcompute.translate.internal.ir;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;

/** A number that the host passes to each launch. */
public sealed interface Input {
    String name();

    record Scalar(HostPath path) implements Input {
        @Override
        public String name() {
            return path.name();
        }
    }

    record Length(HostPath array, int dimension) implements Input {
        @Override
        public String name() {
            return array.name() + "_length" + (dimension == 0 ? "" : dimension);
        }
    }

    /** The elements that fit in the launch's shared memory. */
    record SharedLength(ElementType element) implements Input {
        @Override
        public String name() {
            return "shared_length";
        }
    }
}
