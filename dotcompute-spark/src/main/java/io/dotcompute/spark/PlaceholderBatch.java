package io.dotcompute.spark;

import io.dotcompute.spark.Layout.Input;
import io.dotcompute.spark.Layout.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The batch that a body gets on the driver. It notes each column that is asked for, and checks it against the schema. */
final class PlaceholderBatch implements Batch {
    static final int ROWS = 2;
    private static final int ARRAY_LENGTH = 64;
    private static final int MAX_OUTPUT_LENGTH = 1 << 24;

    private final StructType source;
    private final boolean caseSensitive;
    private final List<StructField> result;
    private final List<Input> inputs = new ArrayList<>();
    private final List<Output> outputs = new ArrayList<>();
    private final Map<String, Object> outputArrays = new LinkedHashMap<>();

    PlaceholderBatch(StructType source, boolean caseSensitive) {
        this.source = source;
        this.caseSensitive = caseSensitive;
        this.result = new ArrayList<>(List.of(source.fields()));
    }

    Layout layout() {
        return new Layout(
                source, List.copyOf(inputs), List.copyOf(outputs), new StructType(result.toArray(StructField[]::new)));
    }

    Map<String, Object> outputArrays() {
        return outputArrays;
    }

    @Override
    public <A> A input(String column, Class<A> type) {
        return type.cast(take(column, ColumnType.ofInput(column, type), false));
    }

    @Override
    public <A> A inputAsIs(String column, Class<A> type) {
        return type.cast(take(column, ColumnType.ofAny(column, type), true));
    }

    private Object take(String column, ColumnType wanted, boolean asIs) {
        int place = placeOf(column)
                .orElseThrow(() -> new IllegalArgumentException("There is no column '" + column + "'. The columns are "
                        + Arrays.toString(source.fieldNames()) + "."));
        Optional<ColumnType> actual = ColumnType.of(source.apply(place).dataType());
        if (actual.filter(wanted::holdsEvery).isEmpty()) {
            throw new IllegalArgumentException("Column '" + column + "' is "
                    + source.apply(place).dataType().simpleString()
                    + ", which a " + wanted + " cannot hold. "
                    + actual.map(fit -> "Ask for " + fit + ", or cast").orElse("Cast")
                    + " the column to " + wanted.sql().simpleString() + " first.");
        }
        inputs.add(new Input(column, wanted, source.apply(place).dataType(), place, asIs, !asIs));
        return wanted.placeholder(ROWS, ARRAY_LENGTH, asIs);
    }

    @Override
    public <A> A output(String column, Class<A> type) {
        return add(column, type, false, 1, null);
    }

    @Override
    public <A> A output(String column, Class<A> type, int length) {
        if (length < 0 || length > MAX_OUTPUT_LENGTH) {
            throw new IllegalArgumentException("The arrays of output '" + column + "' must have a length from 0 to "
                    + MAX_OUTPUT_LENGTH + ", but were given " + length + ".");
        }
        return add(column, type, true, length, null);
    }

    @Override
    public <A> A outputLike(String column, Class<A> type, String input) {
        int like = IntStream.range(0, inputs.size())
                .filter(i ->
                        inputs.get(i).type().isArray() && sameName(inputs.get(i).name(), input))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Output '" + column + "' cannot be like '" + input
                        + "', which is not a column of arrays that has been asked for as an input."));
        // Only in a rectangular output can each row be proven to write its own part.
        inputs.set(like, inputs.get(like).withOneLength());
        return add(column, type, true, ARRAY_LENGTH, like);
    }

    private <A> A add(String column, Class<A> type, boolean isArray, int length, @Nullable Integer like) {
        ColumnType made = ColumnType.ofOutput(column, type);
        if (made.isArray() != isArray) {
            throw new IllegalArgumentException("Output '" + column + "' is a " + made
                    + (isArray
                            ? ", which has one value for each row and takes no length. Ask for " + made
                                    + "[] to get arrays."
                            : ", whose arrays need a length. Pass one, or use outputLike."));
        }
        if (outputs.stream().anyMatch(output -> sameName(output.name(), column))) {
            throw new IllegalArgumentException("Output '" + column + "' is asked for twice.");
        }
        StructField field = new StructField(column, made.sql(), true, Metadata.empty());
        int place = placeOf(column).orElse(result.size());
        if (place < result.size()) {
            result.set(place, field);
        } else {
            result.add(field);
        }
        outputs.add(new Output(column, made, place, length, like));
        A array = type.cast(made.zeros(ROWS, length));
        outputArrays.put(column, array);
        return array;
    }

    private OptionalInt placeOf(String column) {
        int[] places = IntStream.range(0, source.size())
                .filter(place -> sameName(source.apply(place).name(), column))
                .toArray();
        if (places.length > 1) {
            throw new IllegalArgumentException(
                    places.length + " columns are called '" + column + "'. Rename or drop the others first.");
        }
        return IntStream.of(places).findFirst();
    }

    private boolean sameName(String one, String other) {
        return caseSensitive ? one.equals(other) : one.equalsIgnoreCase(other);
    }
}
