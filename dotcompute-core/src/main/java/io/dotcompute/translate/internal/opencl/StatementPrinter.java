package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Position;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints statements, declaring each variable in the innermost block that holds all its uses. */
final class StatementPrinter {
    private static final Pattern IDENTIFIER = Pattern.compile("(?<![\\w.])[A-Za-z]\\w*");

    /**
     * The scope of a variable: the nested blocks that contain all its uses, and in each the first statement that uses
     * it.
     */
    private static final class Extent {
        final Statement.Assign first;
        final List<Statement> path;
        final List<List<Statement>> blocks;

        Extent(Statement.Assign first, List<Statement> path, List<List<Statement>> blocks) {
            this.first = first;
            this.path = new ArrayList<>(path);
            this.blocks = new ArrayList<>(blocks);
        }
    }

    private final StringBuilder out = new StringBuilder();
    private final Map<String, Extent> extents = new LinkedHashMap<>();
    private final IdentityHashMap<Statement, List<Statement.Assign>> declaredAt = new IdentityHashMap<>();
    private final String leave;
    private String lastLine = "";

    private StatementPrinter(String leave) {
        this.leave = leave;
    }

    /** @param leave the statement that ends an item */
    static String text(List<Statement> body, String leave) {
        StatementPrinter printer = new StatementPrinter(leave);
        printer.findExtents(body, new ArrayList<>(), new ArrayList<>());
        printer.extents
                .values()
                .forEach(extent -> printer.declaredAt
                        .computeIfAbsent(extent.path.get(extent.blocks.size() - 1), unused -> new ArrayList<>())
                        .add(extent.first));
        printer.print(body, "  ");
        return printer.out.toString();
    }

    static List<String> identifiers(String code) {
        return IDENTIFIER.matcher(code).results().map(MatchResult::group).toList();
    }

    // Blocks with the same statements are different scopes.
    @SuppressWarnings("ReferenceEquality")
    private void findExtents(List<Statement> block, List<Statement> path, List<List<Statement>> blocks) {
        blocks.add(block);
        for (Statement statement : block) {
            path.add(statement);
            String code = "";
            if (statement instanceof Statement.Assign assign) {
                extents.computeIfAbsent(assign.name(), unused -> new Extent(assign, path, blocks));
                code = assign.name() + " " + assign.value();
            } else if (statement instanceof Statement.Simple simple) {
                code = simple.text();
            } else if (statement instanceof Statement.If choice) {
                code = choice.test();
                findExtents(choice.then(), path, blocks);
                findExtents(choice.otherwise(), path, blocks);
            } else if (statement instanceof Statement.While loop) {
                code = loop.test();
                findExtents(loop.body(), path, blocks);
            }
            for (String name : identifiers(code)) {
                Extent extent = extents.get(name);
                while (extent != null
                        && (extent.blocks.size() > blocks.size()
                                || extent.blocks.get(extent.blocks.size() - 1)
                                        != blocks.get(extent.blocks.size() - 1))) {
                    extent.blocks.remove(extent.blocks.size() - 1);
                }
            }
            path.remove(path.size() - 1);
        }
        blocks.remove(blocks.size() - 1);
    }

    private void print(List<Statement> block, String indent) {
        for (Statement statement : block) {
            List<Statement.Assign> declared = declaredAt.getOrDefault(statement, List.of());
            if (statement instanceof Statement.Assign assign) {
                line(
                        indent,
                        (declared.isEmpty() ? "" : assign.type()) + assign.name() + " = " + assign.value() + ";",
                        assign.at());
                continue;
            }
            declared.forEach(variable -> line(indent, variable.type() + variable.name() + ";", null));
            if (statement instanceof Statement.Simple simple) {
                line(indent, simple.text() + ";", simple.at());
            } else if (statement instanceof Statement.Jump jump) {
                line(indent, (jump.equals(StatementWriter.RETURN) ? leave : jump.text()) + ";", null);
            } else if (statement instanceof Statement.Target target) {
                line(indent, target.label() + ":;", null);
            } else if (statement instanceof Statement.If choice) {
                print(choice, indent);
            } else if (statement instanceof Statement.While loop) {
                loop.pragmas().forEach(pragma -> line(indent, pragma, null));
                line(indent, "while (" + loop.test() + ") {", loop.at());
                print(loop.body(), indent + "  ");
                line(indent, "}", null);
            }
        }
    }

    private void print(Statement.If first, String indent) {
        Statement.If choice = first;
        line(indent, "if (" + choice.test() + ") {", choice.at());
        print(choice.then(), indent + "  ");
        while (choice.otherwise().size() == 1
                && choice.otherwise().get(0) instanceof Statement.If next
                && !declaredAt.containsKey(next)) {
            choice = next;
            line(indent, "} else if (" + choice.test() + ") {", choice.at());
            print(choice.then(), indent + "  ");
        }
        if (!choice.otherwise().isEmpty()) {
            line(indent, "} else {", null);
            print(choice.otherwise(), indent + "  ");
        }
        line(indent, "}", null);
    }

    private void line(String indent, String code, @Nullable Position at) {
        out.append(indent).append(code);
        String javaLine = at == null ? lastLine : at.outsideJdk().toString();
        if (!javaLine.equals(lastLine)) {
            out.append(" // ").append(javaLine.replaceAll("[^\\w.:$]", "_"));
        }
        lastLine = javaLine;
        out.append('\n');
    }
}
