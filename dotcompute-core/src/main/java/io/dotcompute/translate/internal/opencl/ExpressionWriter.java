package io.dotcompute.translate.internal.opencl;

import static io.dotcompute.translate.internal.opencl.Expression.atom;
import static io.dotcompute.translate.internal.opencl.Expression.call;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Builtin;
import io.dotcompute.translate.internal.ir.ExpressionInlining;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.opencl.Expression.Level;
import java.util.stream.Stream;

/** Writes values as C expressions with Java's meaning. */
final class ExpressionWriter {
    private final SymbolTable symbols;
    private final ExpressionInlining inlining;

    ExpressionWriter(SymbolTable symbols, ExpressionInlining inlining) {
        this.symbols = symbols;
        this.inlining = inlining;
    }

    /** The expression for a use of a value: a literal, a variable's name or the inlined computation. */
    Expression use(Node node) {
        if (node.is(Op.ON_CPU)) {
            return call("dc_on_cpu");
        }
        return node.isConstant()
                ? Literals.of(node.type(), node.bits())
                : inlining.isInlined(node) ? compute(node) : atom(symbols.nameOf(node));
    }

    Expression negation(Node test) {
        if (inlining.isInlined(test) && test.is(Op.NOT)) {
            return use(test.input(0));
        }
        if (inlining.isInlined(test)
                && test.is(Op.COMPARE)
                && test.input(0).type().isIntegral()) {
            return compare(test, test.detail(Relation.class).negated());
        }
        return use(test).prefix("!");
    }

    Expression element(Node access) {
        Node index = access.input(1);
        Expression at = NvidiaHazards.hasLargeTerm(index) ? call("dc_i2l", use(index)) : use(index);
        return atom(use(access.input(0)).inside(Level.ATOM) + "[" + at + "]");
    }

    Expression compute(Node node) {
        Type type = node.type();
        String reciprocal = Divisors.hasPositiveDivisor(node) ? symbols.reciprocalOf(node.input(1)) : null;
        if (reciprocal != null) {
            return call(
                    RuntimeLibrary.name(type, node.op() + "_by"),
                    use(node.input(0)),
                    use(node.input(1)),
                    atom(reciprocal));
        }
        return switch (node.op()) {
            case ADD -> arithmetic(node, "+", Level.SUM);
            case SUB -> arithmetic(node, "-", Level.SUM);
            case MUL -> arithmetic(node, "*", Level.PRODUCT);
            case DIV -> arithmetic(node, "/", Level.PRODUCT);
            case REM -> type.isFloating() ? helper(node) : arithmetic(node, "%", Level.PRODUCT);
            case AND -> type == Type.BOOL ? infix(node, "&&", Level.LOGIC) : infix(node, "&", Level.BITS);
            case OR -> type == Type.BOOL ? infix(node, "||", Level.LOGIC) : infix(node, "|", Level.BITS);
            case XOR -> infix(node, "^", Level.BITS);
            case SHR ->
                NvidiaHazards.mayReduceToNegation(node.input(0))
                        ? call("dc_ishr", use(node.input(0)), shiftCount(node))
                        : use(node.input(0)).infix(">>", Level.BITS, shiftCount(node));
            case SHL, USHR ->
                call(RuntimeLibrary.name(type, node.op().toString()), use(node.input(0)), shiftCount(node));
            case FLOOR_MOD, CLAMP -> helper(node);
            case NEG -> type.isFloating() ? use(node.input(0)).prefix("-") : helper(node);
            case ABS -> type.isFloating() ? call("fabs", operands(node)) : helper(node);
            case MIN, MAX -> type.isFloating() ? helper(node) : call(node.op().toString(), operands(node));
            case CONVERT ->
                (node.input(0).type().isFloating() && type.isIntegral())
                                || (node.widens() && NvidiaHazards.mayHaveWrapped(node.input(0)))
                        ? call(
                                RuntimeLibrary.name(
                                        node.input(0).type(),
                                        "2" + type.toString().charAt(0)),
                                operands(node))
                        : use(node.input(0)).cast(type.toString());
            case REINTERPRET -> call("as_" + type, operands(node));
            case NARROW ->
                use(node.input(0))
                        .cast(node.detail(ElementType.class).openClName())
                        .cast("int");
            case COMPARE -> compare(node, node.detail(Relation.class));
            case NOT -> negation(node.input(0));
            case SELECT -> use(node.input(0)).choose(use(node.input(1)), use(node.input(2)));
            case CALL -> builtin(node);
            case LANE -> {
                Expression lane = atom(use(node.input(0)) + ".s" + node.detail());
                yield node.input(0).is(Op.LOAD_VECTOR) ? loaded(node.input(0), lane) : lane;
            }
            case LOAD -> loaded(node, element(node));
            case LOAD_VECTOR ->
                isAligned(node) ? alignedVector(node, "const ") : call("vload4", atom("0"), address(node));
            case ATOMIC, ACCUMULATE -> atomic(node);
            case STOPPED -> atom("(dc_stop_words[dc_ticket & " + (LaunchPlan.STOP_WORDS - 1) + "] == dc_ticket)");
            case SHUFFLE -> call("dc_shuffle", use(node.input(0)), use(node.input(1)), atom(symbols.lanes()));
            case TILE_PRODUCT ->
                call(
                        "dc_tile_product",
                        Stream.concat(Stream.of(operands(node)), Stream.of(atom("dc_tile_words")))
                                .toArray(Expression[]::new));
            case BALLOT -> call("dc_ballot", use(node.input(0)), atom(symbols.lanes()));
            default -> throw new IllegalArgumentException(node.op() + " has no value");
        };
    }

    private static Expression loaded(Node load, Expression stored) {
        ElementType element = load.input(0).target().element();
        if (element.isSmallFloat()) {
            return call(RuntimeLibrary.reader(element), stored);
        }
        // Overloaded functions would see the narrow type.
        return element.bytes() < Integer.BYTES ? stored.cast("int") : stored;
    }

    /** A value as the array of a store holds it. */
    Expression stored(Node store, Node value) {
        ElementType element = store.input(0).target().element();
        if (element.isSmallFloat()) {
            return call(RuntimeLibrary.writer(element), use(value));
        }
        boolean narrowedAnyway = inlining.isInlined(value) && value.is(Op.NARROW) && value.detail() == element;
        Expression expression = use(narrowedAnyway ? value.input(0) : value);
        return element.bytes() < Integer.BYTES ? expression.cast(element.openClName()) : expression;
    }

    String storeVector(Node store) {
        Expression vector = call(
                "(" + store.input(0).target().element().openClName() + "4) ",
                store.inputs().stream()
                        .skip(2)
                        .map(value -> stored(store, value))
                        .toArray(Expression[]::new));
        return isAligned(store)
                ? alignedVector(store, "") + " = " + vector
                : call("vstore4", vector, atom("0"), address(store)).text();
    }

    private static boolean isAligned(Node access) {
        return access.proof() != Proof.NONE && !access.input(0).target().isScratch();
    }

    private Expression alignedVector(Node access, String qualifier) {
        Memory memory = access.input(0).target();
        return address(access)
                .cast(SymbolTable.spaceOf(memory) + " " + qualifier
                        + memory.element().openClName() + "4 *")
                .prefix("* ");
    }

    private Expression address(Node access) {
        return element(access).prefix("&");
    }

    private Expression arithmetic(Node node, String operator, Level level) {
        Node negated = node.type().isFloating() ? null : NvidiaHazards.negated(node);
        if (negated != null) {
            return call(RuntimeLibrary.name(node.type(), "neg"), use(negated));
        }
        return node.type().isFloating() || node.proof() != Proof.NONE ? infix(node, operator, level) : helper(node);
    }

    private Expression shiftCount(Node shift) {
        Node count = shift.input(1);
        return count.isConstant()
                ? Literals.of(Type.INT, count.bits() & (shift.type().bits() - 1))
                : use(count);
    }

    private Expression compare(Node node, Relation relation) {
        for (int side = 0; side < 2; side++) {
            Node bound = node.input(1 - side);
            // Mesa 22.3 skips a loop whose test compares its widened counter with a constant.
            if (bound.isConstant() && bound.bits() == (int) bound.bits() && isWidenedCounter(node.input(side))) {
                return use(node.input(side))
                        .cast("int")
                        .infix(
                                (side == 0 ? relation : relation.swapped()).toString(),
                                Level.COMPARISON,
                                Literals.of(Type.INT, bound.bits()));
            }
        }
        return infix(node, relation.toString(), Level.COMPARISON);
    }

    /** Only a counter with a constant start lets a driver count the loop's rounds. */
    private static boolean isWidenedCounter(Node node) {
        Node value = node.unwidened();
        Node counter = value.is(Op.ADD) || value.is(Op.SUB) ? value.input(0) : value;
        return node.widens() && counter.is(Op.PHI) && counter.inputs().stream().anyMatch(Node::isConstant);
    }

    private Expression infix(Node node, String operator, Level level) {
        return use(node.input(0)).infix(operator, level, use(node.input(1)));
    }

    private Expression helper(Node node) {
        return call(RuntimeLibrary.name(node.type(), node.op().toString()), operands(node));
    }

    private Expression builtin(Node node) {
        Builtin builtin = node.detail(Builtin.class);
        Expression[] operands = operands(node);
        return switch (builtin) {
            case POW, LOG10, CEIL, FLOOR, RINT, EXP, EXPM1, SINH, COSH, TANH ->
                call(RuntimeLibrary.name(node.type(), builtin.javaName()), operands);
            case REMAINDER -> call("remainder", operands);
            case MULTIPLY_HIGH -> call("mul_hi", operands);
            case BIT_COUNT -> call("popcount", operands).cast("int");
            case LEADING_ZEROS -> call("clz", operands).cast("int");
            case TRAILING_ZEROS -> call(RuntimeLibrary.name(node.input(0).type(), "trailing_zeros"), operands);
            default -> call(builtin.javaName(), operands);
        };
    }

    private Expression atomic(Node node) {
        String space = SymbolTable.spaceOf(node.input(0).target());
        String function = node.detail() instanceof Accumulation kind
                ? AtomicFunctions.name(kind, space)
                : AtomicFunctions.name(node.detail(AtomicUpdate.class), node.type(), space);
        return call(
                function,
                Stream.concat(
                                Stream.of(address(node)),
                                node.inputs().stream().skip(2).map(this::use))
                        .toArray(Expression[]::new));
    }

    private Expression[] operands(Node node) {
        return node.inputs().stream().map(this::use).toArray(Expression[]::new);
    }
}
