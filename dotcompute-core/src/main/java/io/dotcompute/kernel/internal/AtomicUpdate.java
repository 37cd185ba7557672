package io.dotcompute.kernel.internal;

/** How an atomic operation combines an element with its operand. */
public enum AtomicUpdate {
    ADD,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    EXCHANGE,
    COMPARE_AND_EXCHANGE;

    public int apply(int element, int operand) {
        return (int) apply((long) element, (long) operand);
    }

    public long apply(long element, long operand) {
        return switch (this) {
            case ADD -> element + operand;
            case MIN -> Math.min(element, operand);
            case MAX -> Math.max(element, operand);
            case AND -> element & operand;
            case OR -> element | operand;
            case XOR -> element ^ operand;
            case EXCHANGE, COMPARE_AND_EXCHANGE -> operand;
        };
    }

    public float apply(float element, float operand) {
        return switch (this) {
            case ADD -> element + operand;
            case MIN -> Math.min(element, operand);
            case MAX -> Math.max(element, operand);
            case EXCHANGE, COMPARE_AND_EXCHANGE -> operand;
            case AND, OR, XOR -> throw new IllegalArgumentException("There is no " + this + " of floats");
        };
    }

    public double apply(double element, double operand) {
        return switch (this) {
            case ADD -> element + operand;
            case MIN -> Math.min(element, operand);
            case MAX -> Math.max(element, operand);
            case EXCHANGE, COMPARE_AND_EXCHANGE -> operand;
            case AND, OR, XOR -> throw new IllegalArgumentException("There is no " + this + " of doubles");
        };
    }
}
