package io.dotcompute.spark;

import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's {@code mapPartitions}, without its losses to the columns that only pass through. */
final class RowMapping {
    private RowMapping() {}

    static Dataset<Row> apply(Dataset<Row> rows, MapPartitionsFunction<Row, Row> function, StructType result) {
        StructType source = byPlace(rows.schema());
        // Encoders drop metadata, such as comments and watermarks.
        Column[] named = IntStream.range(0, result.size())
                .mapToObj(place -> functions
                        .col(nameAt(place))
                        .as(result.apply(place).name(), result.apply(place).metadata()))
                .toArray(Column[]::new);
        return rows.toDF(source.fieldNames())
                .as(encoder(source))
                .mapPartitions(function, encoder(byPlace(result)))
                .select(named);
    }

    /** The user's names may repeat, or hold dots. */
    private static StructType byPlace(StructType schema) {
        StructType renamed = new StructType();
        for (StructField field : schema.fields()) {
            renamed = renamed.add(nameAt(renamed.size()), field.dataType(), field.nullable());
        }
        return renamed;
    }

    private static String nameAt(int place) {
        return "c" + place;
    }

    /** With java.time, since java.sql.Date moves the days that its calendar lacks. */
    private static Encoder<Row> encoder(StructType schema) {
        SQLConf conf = new SQLConf();
        conf.setConfString("spark.sql.datetime.java8API.enabled", "true");
        return SQLConf.withExistingConf(conf, () -> Encoders.row(schema));
    }
}
