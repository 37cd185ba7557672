package io.dotcompute.spring.ai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.ref.WeakReference;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;

/** What {@link AgreementTest} does not reach. */
class FilterTest {
    private final FilterExpressionBuilder where = new FilterExpressionBuilder();

    @AutoClose
    private final DotComputeVectorStore store = Stores.JVM.builder().build();

    private void add(Object... values) {
        store.add(IntStream.range(0, values.length)
                .mapToObj(i -> new Document("d" + i, "same", Map.of("key", values[i])))
                .toList());
    }

    private List<String> find(Filter.Expression filter) {
        return store
                .similaritySearch(SearchRequest.builder()
                        .query("same")
                        .topK(10)
                        .filterExpression(filter)
                        .build())
                .stream()
                .map(Document::getId)
                .toList();
    }

    @Test
    void textInAFilterIsOnlyText() {
        String spel = "' or T(java.lang.Math).abs(1) == 1 or '";
        String sql = "x' OR '1'='1";
        add(spel, sql, "plain");

        assertThat(find(where.eq("key", spel).build())).containsExactly("d0");
        assertThat(find(where.in("key", sql, "#{1}").build())).containsExactly("d1");
        assertThat(find(where.eq(spel, "plain").build())).isEmpty();
    }

    @Test
    void longsThatAreOneDoubleAreToldApart() {
        add(1L << 60, (1L << 60) + 1);

        assertThat(find(where.eq("key", 1L << 60).build())).containsExactly("d0");
        assertThat(find(where.nin("key", 1L << 60, 7).build())).containsExactly("d1");
    }

    @Test
    void aDateIsComparedWithTextInstantsAndDates() {
        Instant noon = Instant.parse("2024-03-01T12:00:00Z");
        add("2024-03-01T12:00:00Z", noon, Date.from(noon), "2024-03-01T11:59:59Z");

        assertThat(find(where.gte("key", Date.from(noon)).build())).containsExactly("d0", "d1", "d2");
    }

    @Test
    void anEnumIsItsName() {
        add(DayOfWeek.MONDAY, "FRIDAY");

        assertThat(find(where.eq("key", "MONDAY").build())).containsExactly("d0");
        assertThat(find(where.eq("key", DayOfWeek.FRIDAY).build())).containsExactly("d1");
    }

    @Test
    void valuesOfOtherTypesFailTheSearchAndDeleteNothing() {
        add("2020", 2020);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> find(where.in("key", "2020").build()))
                .withMessage("The filter compares 'key' with a value of type String, but in document 'd1' its type is"
                        + " Integer");
        assertThatIllegalArgumentException().isThrownBy(() -> store.delete("key != '2021'"));
        assertThat(Stores.all(store)).hasSize(2);

        store.delete(List.of("d1"));
        assertThat(find(where.in("key", "2020").build())).containsExactly("d0");
    }

    @Test
    void aListThatChangesAfterASearchIsReadAgain() {
        add("a", "b");
        List<Object> values = new ArrayList<>(List.of("a"));
        Filter.Expression filter = where.in("key", values).build();
        assertThat(find(filter)).containsExactly("d0");

        values.set(0, "b");

        assertThat(find(filter)).containsExactly("d1");
    }

    @Test
    void aChainOfManyAlternativesNeedsNoDeepStack() {
        add(-1, 49_999);
        FilterExpressionBuilder.Op chain = where.eq("key", 0);
        for (int i = 1; i < 50_000; i++) {
            chain = where.or(chain, where.eq("key", i));
        }

        assertThat(find(chain.build())).containsExactly("d1");
    }

    @Test
    void largeFiltersDoNotPileUpOnTheHeap() {
        add("a");
        List<WeakReference<String>> values = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            String value = i + "x".repeat(4 << 20);
            values.add(new WeakReference<>(value));
            FilterExpressionBuilder.Op part = i % 2 == 0 ? where.nin("key", value) : where.ne("key", value);
            assertThat(find(where.and(part, where.eq("key", "a")).build())).containsExactly("d0");
        }

        System.gc();

        assertThat(values.stream().filter(value -> !value.refersTo(null)).count())
                .as("filters of 4 MB in a cache of 128 MB")
                .isLessThanOrEqualTo(32);
    }

    @Test
    void wrongOperandsAreNamed() {
        Filter.Key key = new Filter.Key("key");
        Filter.Value one = new Filter.Value(1);
        Map.of(
                        new Filter.Expression(Filter.ExpressionType.IN, key, one), "IN needs a list",
                        new Filter.Expression(Filter.ExpressionType.EQ, key), "EQ needs a value on its right",
                        new Filter.Expression(Filter.ExpressionType.LT, one, one), "LT needs a key on its left",
                        new Filter.Expression(Filter.ExpressionType.AND, key, one), "where it needs an expression")
                .forEach((filter, cause) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> find(filter))
                        .withMessageContaining(cause));
    }
}
