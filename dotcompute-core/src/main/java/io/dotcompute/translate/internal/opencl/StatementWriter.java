package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.ExpressionInlining;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the straight-line part of each block. */
final class StatementWriter {
    static final Statement RETURN = new Statement.Jump("return");
    static final Statement REGROUP = new Statement.Simple("dc_regroup()", null);

    private final SymbolTable symbols;
    private final ExpressionInlining inlining;
    private final FaultSites sites;
    private final @Nullable CoarsenedLoop loop;
    private final List<String> itemIds;
    private final boolean comparesAsInts;
    final ExpressionWriter expressions;
    final SingleExit tails;

    /** @param itemIds in a coarsened loop, the expressions for the three ids that a fault reports */
    StatementWriter(
            Graph graph, SymbolTable symbols, FaultSites sites, @Nullable CoarsenedLoop loop, List<String> itemIds) {
        this.loop = loop;
        this.itemIds = itemIds;
        this.symbols = symbols;
        this.sites = sites;
        // Beside a loop that defers its checks they rarely run, and their limits would only take registers.
        comparesAsInts = !graph.has(node -> node.is(Op.CLAMP));
        inlining = new ExpressionInlining(graph, true);
        expressions = new ExpressionWriter(symbols, inlining);
        tails = new SingleExit(graph, symbols.names);
    }

    /** All but the jump or branch at the end. */
    List<Statement> of(Block block) {
        List<Statement> out = new ArrayList<>();
        for (Node node : block.nodes()) {
            if (!inlining.isInlined(node)) {
                write(node, out);
            }
        }
        return out;
    }

    private void write(Node node, List<Statement> out) {
        Consumer<String> line = text -> out.add(new Statement.Simple(text, node.position()));
        switch (node.op()) {
            case PHI, BRANCH -> {}
            case JUMP -> assignPhis(node.block(), out);
            case RETURN -> out.add(tails.exitAt(node));
            case THROW -> out.addAll(List.of(fail(node), tails.exitAt(node)));
            case FAIL -> out.add(fail(node));
            case CHECK_INDEX, CHECK_NOT_ZERO ->
                out.add(new Statement.If(
                        failure(node), "", List.of(fail(node), tails.exitAt(node)), List.of(), node.position()));
            case STORE -> line.accept(expressions.element(node) + " = " + expressions.stored(node, node.input(2)));
            case ACCUMULATE -> {
                String partial = loop == null ? null : loop.update(node, expressions);
                line.accept(
                        partial != null ? partial : expressions.compute(node).text());
            }
            case STORE_VECTOR -> line.accept(expressions.storeVector(node));
            case NEXT_STAGE ->
                line.accept(symbols.status() + "[" + StatusLayout.slotOfStage(node.detail(Integer.class)) + "] = 1");
            case BARRIER -> line.accept("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)");
            case REGROUP -> out.add(REGROUP);
            case LANE_BARRIER -> line.accept("dc_lane_barrier()");
            default -> {
                String value = expressions.compute(node).text();
                if (inlining.isUsed(node)) {
                    out.add(new Statement.Assign(symbols.typeOf(node), symbols.nameOf(node), value, node.position()));
                } else {
                    line.accept(value);
                }
            }
        }
    }

    private String failure(Node check) {
        Expression value = expressions.use(check.input(0));
        if (comparesAsInts
                && check.is(Op.CHECK_INDEX)
                && check.input(0).widens()
                && check.input(1).detail() instanceof Input.Length) {
            Expression limit = Expression.call("dc_int_limit", expressions.use(check.input(1)));
            return value.cast("uint")
                    .infix(">=", Expression.Level.COMPARISON, limit)
                    .text();
        }
        String unsigned = "u" + check.input(0).type();
        return (check.is(Op.CHECK_NOT_ZERO)
                        ? value.infix("==", Expression.Level.COMPARISON, Expression.atom("0"))
                        : value.cast(unsigned)
                                .infix(
                                        ">=",
                                        Expression.Level.COMPARISON,
                                        expressions.use(check.input(1)).cast(unsigned)))
                .text();
    }

    private Statement fail(Node node) {
        Node item = node.faultItem();
        List<Node> values = node.inputs().subList(0, node.inputs().size() - (item == null ? 0 : 1));
        String details =
                values.size() >= 2 ? expressions.use(values.get(0)) + ", " + expressions.use(values.get(1)) : "0, 0";
        String usual = loop == null ? "dc_fail(" : "dc_fail_item(";
        String call = (item == null ? usual : "dc_fail_index(" + expressions.use(item) + ", ")
                + symbols.status() + ", " + symbols.site(sites.numberOf(node)) + ", " + details
                + (loop == null || item != null ? "" : ", " + String.join(", ", itemIds)) + ")";
        List<Statement> more = IntStream.range(2, values.size())
                .<Statement>mapToObj(value -> new Statement.Simple(
                        "vstore2(as_int2(" + expressions.use(values.get(value)) + "), 0, " + symbols.status() + " + "
                                + StatusLayout.slotOfValue(value) + ")",
                        null))
                .toList();
        return more.isEmpty()
                ? new Statement.Simple(call, node.position())
                : new Statement.If(call, "!" + call, more, List.of(), node.position());
    }

    /** A block's phis are assigned in parallel, so a cycle among them is broken with a temporary variable. */
    private void assignPhis(Block from, List<Statement> out) {
        Block to = from.successor(0);
        List<Statement.Assign> pending = new ArrayList<>();
        for (Node phi : to.phis()) {
            Node value = phi.incoming(from);
            if (value != phi) {
                pending.add(new Statement.Assign(
                        symbols.typeOf(phi),
                        symbols.nameOf(phi),
                        expressions.use(value).text(),
                        inlining.isInlined(value) ? value.position() : null));
            }
        }
        List<Statement> last = new ArrayList<>();
        while (!pending.isEmpty()) {
            Statement.Assign free = pending.stream()
                    .filter(assign -> pending.stream()
                            .noneMatch(other -> !other.name().equals(assign.name())
                                    && StatementPrinter.identifiers(other.value())
                                            .contains(assign.name())))
                    .findFirst()
                    .orElse(null);
            if (free != null) {
                pending.remove(free);
                out.add(free);
            } else {
                Statement.Assign blocked = pending.remove(0);
                String spare = symbols.names.fresh("next_" + blocked.name());
                out.add(new Statement.Assign(blocked.type(), spare, blocked.value(), blocked.at()));
                last.add(new Statement.Assign(blocked.type(), blocked.name(), spare, null));
            }
        }
        out.addAll(last);
    }
}
