package io.dotcompute.sample.vectors;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.dotcompute.sample.web.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** A set of vectors in a temporary file. It takes no heap, and outlives a loss of the device. */
final class VectorFile implements AutoCloseable {
    private static final int BLOCK_BYTES = 4 << 20;

    private final SetBudget budget;
    private final FileChannel file;
    private final ByteBuffer pending = newBlock();
    private final ByteBuffer readAhead = newBlock().limit(0);
    private long readAheadStart;
    private int count;
    private int dimension;

    VectorFile(SetBudget budget) throws IOException {
        this.budget = budget;
        this.file = FileChannel.open(Files.createTempFile("vectors", null), READ, WRITE, DELETE_ON_CLOSE);
    }

    void add(float[] vector) throws IOException {
        if (count == 0) {
            dimension = vector.length;
        } else if (vector.length != dimension) {
            throw Refusal.badRequest("Vector " + count + " has the dimension " + vector.length + ", but vector 0 has "
                    + dimension + ".");
        }
        Vectors.check(vector, "Vector " + count);
        budget.checkSet(count + 1L, dimension);
        if (pending.remaining() < dimension * Float.BYTES) {
            flush();
        }
        pending.asFloatBuffer().put(vector);
        pending.position(pending.position() + dimension * Float.BYTES);
        count++;
    }

    void flush() throws IOException {
        pending.flip();
        while (pending.hasRemaining()) {
            file.write(pending);
        }
        pending.clear();
    }

    int count() {
        return count;
    }

    int dimension() {
        return dimension;
    }

    /** A vector that has been flushed. It reads ahead, since the index asks for them in order. */
    synchronized float[] get(int row) {
        int rowBytes = dimension * Float.BYTES;
        long start = (long) row * rowBytes;
        if (start < readAheadStart || start + rowBytes > readAheadStart + readAhead.position()) {
            readAheadStart = start;
            read(readAhead.clear().limit((int) Math.min(BLOCK_BYTES, (long) count * rowBytes - start)), start);
        }
        float[] vector = new float[dimension];
        readAhead
                .slice((int) (start - readAheadStart), rowBytes)
                .order(readAhead.order())
                .asFloatBuffer()
                .get(vector);
        return vector;
    }

    private void read(ByteBuffer block, long position) {
        try {
            while (block.hasRemaining()) {
                if (file.read(block, position + block.position()) < 0) {
                    throw new EOFException("The file of vectors has been cut short");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ByteBuffer newBlock() {
        return ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.nativeOrder());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
