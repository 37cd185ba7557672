package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of C. */
sealed interface Statement {
    Statement BREAK = new Jump("break");

    record Simple(String text, @Nullable Position at) implements Statement {}

    /** The variable is declared wherever its uses need. */
    record Assign(
            String type,
            String name,
            String value,
            @Nullable Position at) implements Statement {}

    record Jump(String text) implements Statement {}

    record Target(String label) implements Statement {}

    record If(
            String test,
            String negation,
            List<Statement> then,
            List<Statement> otherwise,
            @Nullable Position at) implements Statement {}

    record While(
            String test,
            List<Statement> body,
            List<String> pragmas,
            @Nullable Position at) implements Statement {}
}
