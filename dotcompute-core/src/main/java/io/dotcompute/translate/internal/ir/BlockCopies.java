package io.dotcompute.translate.internal.ir;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Clones of a set of blocks. Edges that leave the set keep their targets, which must have no phis. Edges that enter the
 * set are not cloned.
 */
public final class BlockCopies {
    private final Map<Block, Block> blocks = new LinkedHashMap<>();
    private final Map<Node, Node> nodes = new HashMap<>();

    public BlockCopies(Collection<Block> originals) {
        originals.forEach(block -> blocks.put(block, new Block()));
        blocks.forEach((block, copy) -> {
            block.nodes().forEach(node -> nodes.put(node, copy.add(node.copy())));
            block.successors().forEach(successor -> copy.linkTo(of(successor)));
        });
        blocks.forEach((block, copy) -> {
            List<Block> oldOrder = block.predecessors().stream().map(this::of).toList();
            for (Node phi : copy.phis()) {
                List<Node> inputs = List.copyOf(phi.inputs());
                phi.inputs().clear();
                copy.predecessors().forEach(from -> phi.inputs().add(inputs.get(oldOrder.indexOf(from))));
            }
            copy.nodes().forEach(node -> node.inputs().replaceAll(this::of));
        });
    }

    /**
     * Redirects the edges from these blocks so that they lead to the clones. The originals that they led to must have
     * no phis.
     */
    public void enterFrom(Collection<Block> sources) {
        for (Block source : sources) {
            for (Block next : List.copyOf(source.successors())) {
                if (blocks.containsKey(next)) {
                    source.redirect(next, of(next));
                }
            }
        }
    }

    public Block of(Block block) {
        return blocks.getOrDefault(block, block);
    }

    public Node of(Node node) {
        return nodes.getOrDefault(node, node);
    }

    public Collection<Block> blocks() {
        return blocks.values();
    }
}
