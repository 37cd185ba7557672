package io.dotcompute.translate.internal.ir;

import java.util.Locale;

/** What a {@link Node} does. Each comment gives the inputs, and after a semicolon the detail. */
public enum Op {
    /** ; raw bits as a Long. */
    CONSTANT(Kind.LEAF),
    /** ; {@link Input}. */
    INPUT(Kind.LEAF),
    /** ; {@link Memory}. */
    ARRAY(Kind.LEAF),
    /** ; {@link ItemQuery}. */
    ITEM(Kind.LEAF),
    /** A test that the driver decides when it builds the kernel. Either answer must give the same results. */
    ON_CPU(Kind.LEAF),

    ADD(Kind.PURE),
    SUB(Kind.PURE),
    MUL(Kind.PURE),
    /** Total, like REM and FLOOR_MOD: an integer divided by zero gives 0. The check is a node of its own. */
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
    /** index, last index. The lesser as unsigned numbers, and so a valid index. */
    CLAMP(Kind.PURE),
    /** Java's cast to the node's type. */
    CONVERT(Kind.PURE),
    /** The same bits as the node's type. */
    REINTERPRET(Kind.PURE),
    /** value; the {@code ElementType} to cut it down to. */
    NARROW(Kind.PURE),
    /** left, right; {@link Relation}. */
    COMPARE(Kind.PURE),
    NOT(Kind.PURE),
    /** test, if true, if false. */
    SELECT(Kind.PURE),
    /** arguments; {@link Builtin}. */
    CALL(Kind.PURE),
    /** vector; Integer. */
    LANE(Kind.PURE),

    /** One input for each predecessor of its block. */
    PHI(Kind.READ),
    /** ; {@link Variable}. GET and SET stand in for SSA while a pass reshapes the graph. */
    GET(Kind.READ),
    /** pointer, index. */
    LOAD(Kind.READ),
    LOAD_VECTOR(Kind.READ),

    /** value; {@link Variable}. */
    SET(Kind.EFFECT),
    /** pointer, index, value. */
    STORE(Kind.EFFECT),
    /** pointer, index, four values. */
    STORE_VECTOR(Kind.EFFECT),
    /** pointer, index, operands; {@code AtomicUpdate}. */
    ATOMIC(Kind.EFFECT),
    /** index, length; {@link Fault}. */
    CHECK_INDEX(Kind.EFFECT),
    /** value; {@link Fault}. */
    CHECK_NOT_ZERO(Kind.EFFECT),
    /** As {@link #THROW}, but goes on to meet the group. */
    FAIL(Kind.EFFECT),
    /** ; Integer, the stage that follows this one, or -1. */
    NEXT_STAGE(Kind.EFFECT),
    GRID_BARRIER(Kind.EFFECT),
    /** Where the whole group passes, and only a CPU driver needs a barrier. It orders no memory. */
    REGROUP(Kind.EFFECT),

    /** ; the {@link Fault} if only some items reach it, as for the rest of this kind. */
    BARRIER(Kind.CONVERGENT),
    /** value, lane. */
    SHUFFLE(Kind.CONVERGENT),
    /** int. */
    BALLOT(Kind.CONVERGENT),
    LANE_BARRIER(Kind.CONVERGENT),

    JUMP(Kind.EXIT),
    /** test. Its successors, for true and for false, have no other predecessor. */
    BRANCH(Kind.EXIT),
    /** ; on the JVM, the Integer phase that the item goes on to after a meeting. */
    RETURN(Kind.EXIT),
    /** those of the check that has failed, if any; {@link Fault}. */
    THROW(Kind.EXIT);

    public enum Kind {
        /** In no block, and available everywhere. */
        LEAF,
        PURE,
        /** Removable if unused, but not movable. */
        READ,
        EFFECT,
        /** Every item of the work-group must get here. */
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
        return this == LOAD || this == LOAD_VECTOR || this == ATOMIC;
    }

    public boolean writes() {
        return this == STORE || this == STORE_VECTOR || this == ATOMIC;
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
