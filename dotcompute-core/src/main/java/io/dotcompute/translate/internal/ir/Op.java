package io.dotcompute.translate.internal.ir;

import java.util.Locale;

/** What a {@link Node} does. The comments below list the node's inputs and its {@link Node#detail() detail}. */
public enum Op {
    /** Detail: the raw bits, as a Long. */
    CONSTANT(Kind.LEAF),
    /** Detail: {@link Input}. */
    INPUT(Kind.LEAF),
    /** Detail: {@link Memory}. */
    ARRAY(Kind.LEAF),
    /** Detail: {@link ItemQuery}. */
    ITEM(Kind.LEAF),
    /** Whether the device is a CPU, decided when the driver builds the kernel. Results must not depend on it. */
    ON_CPU(Kind.LEAF),

    ADD(Kind.PURE),
    SUB(Kind.PURE),
    MUL(Kind.PURE),
    /** Never faults, nor do REM and FLOOR_MOD: an integer divided by zero gives 0. The check is a separate node. */
    DIV(Kind.PURE),
    REM(Kind.PURE),
    FLOOR_MOD(Kind.PURE),
    NEG(Kind.PURE),
    AND(Kind.PURE),
    OR(Kind.PURE),
    XOR(Kind.PURE),
    SHL(Kind.PURE),
    SHR(Kind.PURE),
    USHR(Kind.PURE),
    MIN(Kind.PURE),
    MAX(Kind.PURE),
    ABS(Kind.PURE),
    /** Inputs: index, last valid index. Gives their unsigned minimum, which is always a valid index. */
    CLAMP(Kind.PURE),
    /** Java's cast to the node's type. */
    CONVERT(Kind.PURE),
    /** Reinterprets the input's bits as the node's type. */
    REINTERPRET(Kind.PURE),
    /** Input: value. Detail: the {@code ElementType} to narrow it to. */
    NARROW(Kind.PURE),
    /** Inputs: left, right. Detail: {@link Relation}. */
    COMPARE(Kind.PURE),
    NOT(Kind.PURE),
    /** Inputs: condition, value if true, value if false. */
    SELECT(Kind.PURE),
    /** Inputs: the arguments. Detail: {@link Builtin}. */
    CALL(Kind.PURE),
    /** Input: vector. Detail: the lane, as an Integer. */
    LANE(Kind.PURE),

    /** One input for each predecessor of its block. */
    PHI(Kind.READ),
    /** Detail: {@link Variable}. GET and SET replace SSA values while a pass reshapes the graph. */
    GET(Kind.READ),
    /** Inputs: pointer, index. */
    LOAD(Kind.READ),
    LOAD_VECTOR(Kind.READ),

    /** Input: value. Detail: {@link Variable}. */
    SET(Kind.EFFECT),
    /** Inputs: pointer, index, value. */
    STORE(Kind.EFFECT),
    /** Inputs: pointer, index, four values. */
    STORE_VECTOR(Kind.EFFECT),
    /** Inputs: pointer, index, operands. Detail: {@code AtomicUpdate}. */
    ATOMIC(Kind.EFFECT),
    /** An atomic {@code a[k] op= v}, which has no value. Inputs: pointer, index, operand. Detail: {@link Accumulation}. */
    ACCUMULATE(Kind.EFFECT),
    /** Inputs: index, length. Detail: {@link Fault}. */
    CHECK_INDEX(Kind.EFFECT),
    /** Input: value. Detail: {@link Fault}. */
    CHECK_NOT_ZERO(Kind.EFFECT),
    /**
     * Records a fault as {@link #THROW} does, but continues, so that the item still reaches its group's next barrier.
     */
    FAIL(Kind.EFFECT),
    /** Detail: the stage that follows this one, as an Integer, or -1 if none does. */
    NEXT_STAGE(Kind.EFFECT),
    GRID_BARRIER(Kind.EFFECT),
    /**
     * Reports the next access to the race checker, on the JVM only. Inputs: the array's number, index, whether it changes
     * the element. Detail: the site, as an Integer. With neither, it reports an iteration of a loop.
     */
    TRACE(Kind.EFFECT),
    /** Detail: {@link Subroutine}. These three mark its first call, a call from within, and its end, until they are lowered. */
    ENTER(Kind.EFFECT),
    INVOKE(Kind.EFFECT),
    LEAVE(Kind.EFFECT),
    /** A point that the whole group passes, where only a CPU driver needs a barrier. It orders no memory accesses. */
    REGROUP(Kind.EFFECT),
    /** Whether the launch's caller has given up. Any item may be the first to see that. */
    STOPPED(Kind.EFFECT),

    /** Detail, as for every convergent operation: the {@link Fault} to raise if only some items reach it. */
    BARRIER(Kind.CONVERGENT),
    /** Inputs: value, lane. */
    SHUFFLE(Kind.CONVERGENT),
    /** Input: an int. */
    BALLOT(Kind.CONVERGENT),
    /** Inputs: the arguments of {@code TensorCore.multiplyAdd}. Gives a vector of ints. */
    TILE_PRODUCT(Kind.CONVERGENT),
    LANE_BARRIER(Kind.CONVERGENT),

    JUMP(Kind.EXIT),
    /** Input: condition. Its two successors, for true and then for false, have no other predecessor. */
    BRANCH(Kind.EXIT),
    /** Detail, on the JVM only: the phase that the item runs after the barrier, as an Integer. */
    RETURN(Kind.EXIT),
    /** Inputs: none, or two or more numbers for the exception's message. Detail: {@link Fault}. */
    THROW(Kind.EXIT);

    public enum Kind {
        /** In no block, and available everywhere. */
        LEAF,
        PURE,
        /** Removable if unused, but not movable. */
        READ,
        EFFECT,
        /** Every item of the work-group must reach it. The passes use "barrier" for any operation of this kind. */
        CONVERGENT,
        EXIT
    }

    private final Kind kind;

    Op(Kind kind) {
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isCheck() {
        return this == CHECK_INDEX || this == CHECK_NOT_ZERO;
    }

    public boolean reads() {
        return this == LOAD || this == LOAD_VECTOR || isAtomic();
    }

    public boolean writes() {
        return this == STORE || this == STORE_VECTOR || isAtomic();
    }

    public boolean isAtomic() {
        return this == ATOMIC || this == ACCUMULATE;
    }

    public boolean accessesMemory() {
        return reads() || writes();
    }

    public boolean isVectorAccess() {
        return this == LOAD_VECTOR || this == STORE_VECTOR;
    }

    public boolean isRemovable() {
        return kind == Kind.PURE || kind == Kind.READ;
    }

    public boolean divides() {
        return this == DIV || this == REM || this == FLOOR_MOD;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
