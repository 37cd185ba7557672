package io.dotcompute.sample.denoise;

import io.dotcompute.sample.web.Refusal;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;

/** Lets a client cancel a request by an id that it chose. A servlet is not told when its client goes away. */
@Component
class Cancellations {
    private static final int REMEMBERED = 1024;
    private static final int LONGEST_ID = 64;

    /** Ids outlast their requests, since a cancellation may overtake the upload that it is for. */
    private final ConcurrentLruCache<String, Token> tokens = new ConcurrentLruCache<>(REMEMBERED, id -> new Token());

    Token token(@Nullable String id) {
        if (id != null && (id.isBlank() || id.length() > LONGEST_ID)) {
            throw Refusal.badRequest("id must have from 1 to " + LONGEST_ID + " characters.");
        }
        return id == null ? new Token() : tokens.get(id);
    }

    static final class Token {
        private final Set<Thread> waiting = new HashSet<>();
        private volatile boolean cancelled;

        synchronized void cancel() {
            cancelled = true;
            waiting.forEach(Thread::interrupt);
        }

        boolean isCancelled() {
            return cancelled;
        }

        /** Runs work that an interrupt stops, as it does a launch or a wait. Throws a 409 if it was cancelled. */
        <T> T interruptibly(Supplier<T> work) {
            enter();
            try {
                return work.get();
            } catch (RuntimeException failure) {
                throw cancelled ? refusal() : failure;
            } finally {
                leave();
            }
        }

        private synchronized void enter() {
            if (cancelled) {
                throw refusal();
            }
            waiting.add(Thread.currentThread());
        }

        private synchronized void leave() {
            waiting.remove(Thread.currentThread());
            if (cancelled) {
                // The thread goes on to write the answer.
                Thread.interrupted();
            }
        }

        private static RuntimeException refusal() {
            return Refusal.conflict("The request was cancelled.");
        }
    }
}
