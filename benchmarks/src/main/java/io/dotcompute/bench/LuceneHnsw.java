package io.dotcompute.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Lucene's approximate search: one segment in memory, with the default graph. */
final class LuceneHnsw {
    private final IndexSearcher searcher;
    private final String[] ids;

    LuceneHnsw(Corpus corpus, int count) {
        int cores = Runtime.getRuntime().availableProcessors();
        IndexWriterConfig config = new IndexWriterConfig().setRAMBufferSizeMB(1024);
        config.setCodec(new Lucene912Codec() {
            @Override
            public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return new Lucene99HnswVectorsFormat(
                        Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN,
                        Lucene99HnswVectorsFormat.DEFAULT_BEAM_WIDTH,
                        cores,
                        cores > 1 ? ForkJoinPool.commonPool() : null);
            }
        });
        Directory directory = new ByteBuffersDirectory();
        try {
            try (IndexWriter writer = new IndexWriter(directory, config)) {
                Loops.forEach(count, number -> add(writer, number, corpus.vector(number)));
                writer.forceMerge(1);
            }
            DirectoryReader reader = DirectoryReader.open(directory);
            searcher = new IndexSearcher(reader);
            ids = new String[count];
            NumericDocValues numbers = MultiDocValues.getNumericValues(reader, "number");
            while (numbers.nextDoc() != NumericDocValues.NO_MORE_DOCS) {
                ids[numbers.docID()] = Long.toString(numbers.longValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void add(IndexWriter writer, int number, float[] vector) {
        try {
            writer.addDocument(List.of(
                    new KnnFloatVectorField("vector", vector, VectorSimilarityFunction.DOT_PRODUCT),
                    new NumericDocValuesField("number", number)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @param candidates more give a better recall, and take longer */
    List<String> search(float[] query, int candidates) {
        try {
            List<String> found = new ArrayList<>();
            for (ScoreDoc hit :
                    searcher.search(new KnnFloatVectorQuery("vector", query, candidates), Corpus.K).scoreDocs) {
                found.add(ids[hit.doc]);
            }
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
