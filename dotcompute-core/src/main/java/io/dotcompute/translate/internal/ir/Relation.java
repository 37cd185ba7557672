package io.dotcompute.translate.internal.ir;

/** A comparison. On floats, only NE holds for a NaN, so {@link #negated()} is for integers. */
public enum Relation {
    EQ("=="),
    NE("!="),
    LT("<"),
    GE(">="),
    GT(">"),
    LE("<=");

    private final String symbol;

    Relation(String symbol) {
        this.symbol = symbol;
    }

    public Relation negated() {
        return switch (this) {
            case EQ -> NE;
            case NE -> EQ;
            case LT -> GE;
            case GE -> LT;
            case GT -> LE;
            case LE -> GT;
        };
    }

    /** The same test with its sides exchanged. */
    public Relation swapped() {
        return switch (this) {
            case EQ, NE -> this;
            case LT -> GT;
            case GE -> LE;
            case GT -> LT;
            case LE -> GE;
        };
    }

    public boolean holds(long left, long right) {
        return switch (this) {
            case EQ -> left == right;
            case NE -> left != right;
            case LT -> left < right;
            case GE -> left >= right;
            case GT -> left > right;
            case LE -> left <= right;
        };
    }

    @Override
    public String toString() {
        return symbol;
    }
}
