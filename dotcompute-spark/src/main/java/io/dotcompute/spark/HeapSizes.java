package io.dotcompute.spark;

import org.apache.spark.sql.Row;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Rough sizes of rows, which bound a batch. Spark's SizeEstimator is too slow for every row, and samples miss the huge ones. */
final class HeapSizes {
    private static final long SMALL_OBJECT = 24;

    private HeapSizes() {}

    static long ofRow(@Nullable Object[] cells) {
        long bytes = SMALL_OBJECT;
        for (Object cell : cells) {
            bytes += of(cell);
        }
        return bytes;
    }

    static long of(@Nullable Object value) {
        if (value == null || value instanceof Number) {
            return SMALL_OBJECT;
        }
        long bytes = SMALL_OBJECT;
        if (value instanceof String text) {
            bytes += 2L * text.length();
        } else if (value instanceof byte[] binary) {
            bytes += binary.length;
        } else if (value instanceof scala.collection.Iterable<?> collection) {
            for (scala.collection.Iterator<?> parts = collection.iterator(); parts.hasNext(); ) {
                bytes += of(parts.next());
            }
        } else if (value instanceof Tuple2<?, ?> entry) {
            bytes += of(entry._1()) + of(entry._2());
        } else if (value instanceof Row struct) {
            bytes += of(struct.toSeq());
        } else if (value instanceof VariantVal variant) {
            bytes += of(variant.getValue()) + of(variant.getMetadata());
        } else if (value instanceof scala.Product product) {
            bytes += of(product.productIterator().toList());
        }
        return bytes;
    }
}
