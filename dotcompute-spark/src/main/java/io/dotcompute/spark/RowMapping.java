package io.dotcompute.spark;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MapPartitions;
import org.apache.spark.sql.catalyst.plans.logical.SerializeFromObject;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The plan of Spark's {@code mapPartitions}, on rows in Spark's own binary format. Its public form converts every cell to
 * a Java object and back, which takes longer than a light kernel, and changes some values.
 */
final class RowMapping {
    private static final String STRUCT = "row";

    private RowMapping() {}

    static Dataset<Row> apply(Dataset<Row> rows, PartitionKernel kernel) {
        Layout layout = kernel.layout();
        Dataset<Row> structs = rows.toDF(byPlace(layout.source()).fieldNames())
                .select(functions.struct(functions.col("*")).as(STRUCT));
        NamedExpression result = named(new BoundReference(0, new OpaqueStruct(byPlace(layout.joined())), false));
        LogicalPlan plan = new SerializeFromObject(
                seqOf(List.of(named(new BoundReference(0, result.toAttribute().dataType(), false)))),
                new MapPartitions(
                        new Mapper(kernel),
                        result.toAttribute(),
                        structs.queryExecution().analyzed()));
        Column joined = functions.unwrap_udt(functions.col(STRUCT));
        Column[] named = IntStream.range(0, layout.result().size())
                .mapToObj(place -> {
                    StructField field = layout.result().apply(place);
                    return joined.getField(nameAt(layout.placeInJoined(place))).as(field.name(), field.metadata());
                })
                .toArray(Column[]::new);
        return org.apache.spark.sql.classic.Dataset.ofRows((SparkSession) rows.sparkSession(), plan)
                .select(named);
    }

    private record Mapper(PartitionKernel kernel)
            implements Function1<scala.collection.Iterator<Object>, scala.collection.Iterator<Object>>, Serializable {
        @Override
        public scala.collection.Iterator<Object> apply(scala.collection.Iterator<Object> source) {
            Iterator<Object> results = kernel.apply(CollectionConverters.asJava(source));
            return CollectionConverters.asScala(results);
        }
    }

    private static NamedExpression named(BoundReference value) {
        return new Alias(
                value, STRUCT, NamedExpression.newExprId(), seqOf(List.of()), Option.empty(), seqOf(List.of()));
    }

    private static <T> scala.collection.immutable.Seq<T> seqOf(List<T> list) {
        return CollectionConverters.asScala(list).toSeq();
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
}
