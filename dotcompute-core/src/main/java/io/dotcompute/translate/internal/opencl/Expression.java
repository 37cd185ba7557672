package io.dotcompute.translate.internal.opencl;

import java.util.Arrays;
import java.util.stream.Collectors;

/** A piece of C, with its operator precedence. */
record Expression(String text, Level level) {
    enum Level {
        CHOICE,
        LOGIC,
        BITS,
        COMPARISON,
        SUM,
        PRODUCT,
        PREFIX,
        ATOM
    }

    static Expression atom(String text) {
        return new Expression(text, Level.ATOM);
    }

    static Expression call(String function, Expression... arguments) {
        return atom(
                Arrays.stream(arguments).map(Expression::text).collect(Collectors.joining(", ", function + "(", ")")));
    }

    Expression prefix(String operator) {
        return new Expression(operator + inside(operator.endsWith(" ") ? Level.PREFIX : Level.ATOM), Level.PREFIX);
    }

    Expression cast(String type) {
        return prefix("(" + type + ") ");
    }

    Expression infix(String operator, Level binding, Expression right) {
        // People do not remember how bit operations bind, and compilers warn of a mix of && and ||.
        Level operand = switch (binding) {
            case LOGIC -> Level.COMPARISON;

            case COMPARISON -> Level.SUM;
            case SUM -> Level.PRODUCT;
            default -> Level.PREFIX;
        };
        boolean chains = level == binding
                && (binding == Level.SUM
                        || binding == Level.PRODUCT
                        || (binding == Level.LOGIC && !text.contains(operator.equals("&&") ? "||" : "&&")));
        return new Expression(
                (chains ? text : inside(operand)) + " " + operator + " " + right.inside(operand), binding);
    }

    Expression choose(Expression ifTrue, Expression ifFalse) {
        return new Expression(
                inside(Level.LOGIC) + " ? " + ifTrue.inside(Level.LOGIC) + " : " + ifFalse.text, Level.CHOICE);
    }

    String inside(Level needed) {
        return level.compareTo(needed) >= 0 ? text : "(" + text + ")";
    }

    @Override
    public String toString() {
        return text;
    }
}
