package io.dotcompute.spring.ai;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.FileSystemResource;

class ImportTest {
    @AutoClose
    private final DotComputeVectorStore store = Stores.JVM.builder().build();

    @Test
    void aSavedFileGivesTheSameDocumentsAsAddingThem(@TempDir Path folder) throws IOException {
        List<Document> documents = List.of(
                new Document("a", "Grüße 😀", Map.of("year", 2020, "tags", List.of("x", "y"), "price", 1.5)),
                new Document("b", "second", Map.of()));
        SimpleVectorStore simple = SimpleVectorStore.builder(new TestModel()).build();
        simple.add(documents);
        Path file = folder.resolve("store.json");
        simple.save(file.toFile());
        store.add(documents);
        String edited = "\uFEFF" + Files.readString(file).replace("\n", "\r\n");

        for (byte[] bytes : List.of(
                Files.readAllBytes(file),
                edited.getBytes(UTF_8),
                edited.substring(1).getBytes(UTF_16))) {
            TestModel model = new TestModel();
            try (DotComputeVectorStore imported =
                    DotComputeVectorStore.builder(store.runtime(), model).build()) {
                imported.importFrom(new ByteArrayResource(bytes));

                assertThat(model.texts).hasValue(0);
                assertThat(Stores.all(imported)).hasSize(2).isEqualTo(Stores.all(store));
            }
        }
    }

    @Test
    void anEarlierReleasesFieldsAreRead() {
        store.importFrom(new ByteArrayResource("""
                {"a": {"id": "a", "content": "old", "media": [], "metadata": {"gone": null}, "embedding": [1, 0]}}
                """.getBytes(UTF_8)));

        assertThat(store.similaritySearch("=2,0"))
                .extracting(Document::getText, Document::getMetadata)
                .containsExactly(tuple("old", Map.of("distance", 0.0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {GOOD, "b": {"text": "t", "embedding": [1, 2, 3]}}   | document 'b' has 3 dimensions
            {GOOD, "b": {"text": "t", "embedding": ["NaN", 2]}}  | document 'b' has NaN at position 0
            {GOOD, "b": {"text": "t"}}                           | 'b' lacks its text or its embedding
            {GOOD, " ": {"text": "t", "embedding": [1, 2]}}      | blank id
            {GOOD, "b": {"text": "t", "embe                      | at line 1
            {GOOD} {}                                            | Trailing token
            [1, 2]                                               | as a file that SimpleVectorStore saved
            null                                                 | only null
            ``                                                   | end-of-input
            """)
    void aBadFileImportsNothing(String json, String cause) {
        byte[] bytes = json.replace("GOOD", "\"a\": {\"text\": \"t\", \"embedding\": [1, 0]}")
                .getBytes(UTF_8);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> store.importFrom(new ByteArrayResource(bytes)))
                .withMessageContaining(cause);
        assertThat(store.statistics().vectors()).isZero();
    }

    @Test
    void aFileThatCannotBeReadIsNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> store.importFrom(new FileSystemResource(folder.resolve("absent.json"))))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("absent.json");
        assertThatThrownBy(() -> store.importFrom(new FileSystemResource(folder)))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(folder.toString());
    }
}
