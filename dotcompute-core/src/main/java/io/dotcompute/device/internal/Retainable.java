package io.dotcompute.device.internal;

import java.util.function.Consumer;

/** Something that a command holds until the device is done with it. */
public interface Retainable {
    /** A hold that only runs an action at its end. */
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
     * Takes a hold.
     *
     * @throws IllegalStateException if it is too late
     */
    void retain();

    /** Gives up one hold, and says whether the work that it served succeeded. It must not throw or block. */
    void release(boolean succeeded);
}
