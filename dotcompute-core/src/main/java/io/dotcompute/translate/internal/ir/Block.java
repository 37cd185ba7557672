package io.dotcompute.translate.internal.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** A basic block: phis first, and an exit node last. */
public final class Block {
    private final List<Node> nodes = new ArrayList<>();
    private final List<Block> predecessors = new ArrayList<>();
    private final List<Block> successors = new ArrayList<>();

    /** The mutable list itself. Add to it through {@link #add} or {@link #insert}. */
    public List<Node> nodes() {
        return nodes;
    }

    public List<Block> predecessors() {
        return Collections.unmodifiableList(predecessors);
    }

    public List<Block> successors() {
        return Collections.unmodifiableList(successors);
    }

    public Block successor(int index) {
        return successors.get(index);
    }

    public Node exit() {
        return nodes.get(nodes.size() - 1);
    }

    public List<Node> phis() {
        return nodes.stream().takeWhile(node -> node.is(Op.PHI)).toList();
    }

    public boolean has(Predicate<Node> test) {
        return nodes.stream().anyMatch(test);
    }

    public Node add(Node node) {
        return insert(nodes.size(), node);
    }

    public Node insert(int index, Node node) {
        nodes.add(index, node);
        node.placeIn(this);
        return node;
    }

    /** Adds an edge. The caller must add an input to each of the target's phis. */
    public void linkTo(Block target) {
        successors.add(target);
        target.predecessors.add(this);
    }

    /** Removes the exit node and the outgoing edges, so that more nodes can be appended. */
    public Node reopen() {
        successors.forEach(successor -> successor.dropPredecessor(this));
        successors.clear();
        return nodes.remove(nodes.size() - 1);
    }

    /** Makes an edge lead to a block that has no phis. */
    public void redirect(Block from, Block to) {
        from.dropPredecessor(this);
        successors.set(successors.indexOf(from), to);
        to.predecessors.add(this);
    }

    /** Puts a new, empty block on the edge to a successor. */
    public Block splitEdge(Block successor) {
        Block middle = new Block();
        middle.add(new Node(Op.JUMP, Type.VOID, null, List.of()));
        successors.set(successors.indexOf(successor), middle);
        successor.predecessors.set(successor.predecessors.indexOf(this), middle);
        middle.predecessors.add(this);
        middle.successors.add(successor);
        return middle;
    }

    /** Moves the nodes from this index on to a new block, and leaves this one without an exit. */
    public Block splitAt(int index) {
        Block rest = new Block();
        List<Node> moved = nodes.subList(index, nodes.size());
        moved.forEach(rest::add);
        moved.clear();
        rest.takeSuccessors(this);
        return rest;
    }

    /** Merges the only successor into this block. It must have no other predecessor and no phis. */
    public void absorbSuccessor() {
        Block next = successor(0);
        reopen();
        next.nodes.forEach(this::add);
        next.nodes.clear();
        takeSuccessors(next);
    }

    void dropPredecessor(Block predecessor) {
        int index = predecessors.indexOf(predecessor);
        predecessors.remove(index);
        phis().forEach(phi -> phi.inputs().remove(index));
    }

    private void takeSuccessors(Block from) {
        for (Block successor : from.successors) {
            successor.predecessors.set(successor.predecessors.indexOf(from), this);
            successors.add(successor);
        }
        from.successors.clear();
    }
}
