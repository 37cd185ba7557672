package io.dotcompute.translate.internal.jvm;

import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.ExpressionInlining;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Refusal;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Compiles a graph that has no barriers left to a {@link Phase}. */
final class PhaseWriter {
    private static final org.objectweb.asm.Type ITEM = org.objectweb.asm.Type.getType(ItemState.class);

    private final GeneratorAdapter code;
    private final FaultSites sites;
    private final List<PartialResult> partials;
    private final ExpressionInlining inlining;
    private final BytecodeValues values;
    private final Map<Block, Label> labels = new HashMap<>();

    private PhaseWriter(GeneratorAdapter code, Graph graph, FaultSites sites, List<PartialResult> partials) {
        this.partials = partials;
        this.code = code;
        this.sites = sites;
        inlining = new ExpressionInlining(graph, false);
        values = new BytecodeValues(code, inlining);
    }

    static Phase compile(
            Graph graph, List<Node> inputs, List<Memory> arrays, FaultSites sites, List<PartialResult> partials) {
        // This class file version needs no stack map frames, which ASM gives up computing for a large kernel.
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String phase = org.objectweb.asm.Type.getInternalName(Phase.class);
        writer.visit(
                Opcodes.V1_5, Opcodes.ACC_FINAL, phase + "$Generated", null, "java/lang/Object", new String[] {phase});
        GeneratorAdapter constructor = method(writer, "<init>", "()V");
        constructor.loadThis();
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.returnValue();
        constructor.endMethod();
        new PhaseWriter(method(writer, "run", "(" + ITEM.getDescriptor() + ")I"), graph, sites, partials)
                .write(graph, inputs, arrays);
        try {
            return MethodHandles.lookup()
                    .defineHiddenClass(writer.toByteArray(), true)
                    .lookupClass()
                    .asSubclass(Phase.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (MethodTooLargeException e) {
            throw Refusal.at(
                    graph.nodes().stream()
                            .flatMap(node -> Stream.ofNullable(node.position()))
                            .findFirst()
                            .orElseThrow(),
                    "run on the JVM with more than 64 KB of bytecode between two barriers",
                    "Call its large helpers from a loop, or split it");
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static GeneratorAdapter method(ClassWriter writer, String name, String descriptor) {
        return new GeneratorAdapter(
                writer.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null),
                Opcodes.ACC_PUBLIC,
                name,
                descriptor);
    }

    private void write(Graph graph, List<Node> inputs, List<Memory> arrays) {
        for (Node input : graph.leaves(Op.INPUT)) {
            loadElement("inputs", long[].class, inputs.indexOf(input));
            values.fromBits(input.type());
            values.store(input);
        }
        for (Node query : graph.leaves(Op.ITEM)) {
            loadElement(
                    "queryValues",
                    int[].class,
                    ItemState.slotOf(
                            query.detail(ItemQuery.class).kind(),
                            query.detail(ItemQuery.class).dimension()));
            values.store(query);
        }
        graph.leaves(Op.ARRAY).forEach(array -> loadArray(array, arrays.indexOf(array.target())));
        for (Block block : graph.blocks()) {
            code.mark(label(block));
            block.nodes().stream().filter(node -> !inlining.isInlined(node)).forEach(this::write);
        }
        code.endMethod();
    }

    private void loadArray(Node array, int slot) {
        loadElement("arrays", Object[].class, slot);
        String row = switch (array.target().space()) {
            case PRIVATE -> "indexInGroup";
            case ITEM_SCRATCH -> "indexInGrid";
            case GROUP_SCRATCH -> "group";
            default -> null;
        };
        if (row != null) {
            code.checkCast(org.objectweb.asm.Type.getType(Object[].class));
            loadField(row, int.class);
            code.visitInsn(Opcodes.AALOAD);
        }
        code.checkCast(BytecodeValues.typeOf(array));
        values.store(array);
    }

    private void loadElement(String field, Class<?> type, int index) {
        loadField(field, type);
        code.push(index);
        code.arrayLoad(org.objectweb.asm.Type.getType(type.getComponentType()));
    }

    private void loadField(String name, Class<?> type) {
        code.loadArg(0);
        code.getField(ITEM, name, org.objectweb.asm.Type.getType(type));
    }

    private void write(Node node) {
        switch (node.op()) {
            case PHI -> {}
            case JUMP -> jump(node.block(), node.block().successor(0));
            case BRANCH -> {
                values.jumpUnless(node.input(0), label(node.block().successor(1)));
                code.goTo(label(node.block().successor(0)));
            }
            case RETURN -> {
                code.push(node.detail() instanceof Integer phase ? phase : Phase.END);
                code.returnValue();
            }
            case THROW -> {
                code.loadArg(0);
                loadRecorded(node);
                loadFaultItem(node);
                callItem("fail", "([JII)Ljava/lang/RuntimeException;", sites.numberOf(node));
                code.throwException();
            }
            case CHECK_INDEX, CHECK_NOT_ZERO -> {
                code.loadArg(0);
                for (Node input : node.inputs().subList(0, node.is(Op.CHECK_INDEX) ? 2 : 1)) {
                    values.load(input);
                    code.cast(BytecodeValues.typeOf(input), org.objectweb.asm.Type.LONG_TYPE);
                }
                loadFaultItem(node);
                callItem(
                        node.is(Op.CHECK_INDEX) ? "checkIndex" : "checkNotZero",
                        node.is(Op.CHECK_INDEX) ? "(JJII)V" : "(JII)V",
                        sites.numberOf(node));
            }
            case NEXT_STAGE -> {
                code.loadArg(0);
                callItem("requestStage", "(I)V", node.detail(Integer.class));
            }
            case STOPPED -> {
                code.loadArg(0);
                code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, ITEM.getInternalName(), "isStopped", "()Z", false);
                values.store(node);
            }
            case TRACE -> trace(node);
            case STORE -> values.compute(node);
            case ACCUMULATE -> accumulate(node);
            default -> {
                values.compute(node);
                values.store(node);
            }
        }
    }

    private void accumulate(Node update) {
        Accumulation kind = update.detail(Accumulation.class);
        loadField("accumulator", Accumulator.class);
        values.load(update.input(0));
        values.loadBits(update.input(1));
        values.loadBits(update.input(2));
        code.push(IntStream.range(0, partials.size())
                .filter(i -> partials.get(i).includes(update))
                .findFirst()
                .orElse(Accumulator.DIRECT));
        StringBuilder descriptor = new StringBuilder("(Ljava/lang/Object;JJI");
        for (Enum<?> part : List.of(kind.update(), kind.element(), kind.operand())) {
            org.objectweb.asm.Type type = org.objectweb.asm.Type.getType(part.getDeclaringClass());
            code.getStatic(type, part.name(), type);
            descriptor.append(type.getDescriptor());
        }
        code.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL,
                org.objectweb.asm.Type.getInternalName(Accumulator.class),
                "accumulate",
                descriptor + ")V",
                false);
    }

    private void loadRecorded(Node thrown) {
        int count = thrown.inputs().size() - (thrown.faultItem() == null ? 0 : 1);
        code.push(count);
        code.newArray(org.objectweb.asm.Type.LONG_TYPE);
        for (int value = 0; value < count; value++) {
            code.dup();
            code.push(value);
            values.loadBits(thrown.input(value));
            code.arrayStore(org.objectweb.asm.Type.LONG_TYPE);
        }
    }

    private void loadFaultItem(Node node) {
        Node item = node.faultItem();
        if (item == null) {
            code.push(ItemState.WORK_ITEM);
        } else {
            values.load(item);
        }
    }

    private void trace(Node trace) {
        code.loadArg(0);
        trace.inputs().forEach(values::load);
        if (trace.detail() instanceof Integer site) {
            callItem("traceAccess", "(IJZI)V", site);
        } else {
            code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, ITEM.getInternalName(), "traceIteration", "()V", false);
        }
    }

    private void callItem(String name, String descriptor, int lastArgument) {
        code.push(lastArgument);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, ITEM.getInternalName(), name, descriptor, false);
    }

    private void jump(Block from, Block to) {
        List<Node> phis = to.phis();
        phis.forEach(phi -> values.load(phi.incoming(from)));
        for (int i = phis.size() - 1; i >= 0; i--) {
            values.store(phis.get(i));
        }
        code.goTo(label(to));
    }

    private Label label(Block block) {
        return labels.computeIfAbsent(block, unused -> new Label());
    }
}
