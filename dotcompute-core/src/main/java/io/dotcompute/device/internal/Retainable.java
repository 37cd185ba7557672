package io.dotcompute.device.internal;

import java.util.function.Consumer;

/** Something that a command retains until the device is done with it. */
public interface Retainable {
    /** Retains nothing, and runs the action when it is released. */
    static Retainable onRelease(Consumer<Boolean> action) {
        return new Retainable() {
            @Override
            public void retain() {}

            @Override
            public void release(boolean succeeded) {
                action.accept(succeeded);
            }
        };
    }

    /**
     * Adds a reference.
     *
     * @throws IllegalStateException if the object has been closed or disposed of
     */
    void retain();

    /**
     * Releases one reference. {@code succeeded} tells whether the command that held it succeeded. It must not throw or
     * block.
     */
    void release(boolean succeeded);
}
