package io.dotcompute.spring.ai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.search.Precision;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.document.Document;
import org.springframework.util.FileSystemUtils;

class DirectoryTest {
    /** What {@code src/test/resources/format-1} holds. */
    static final List<Document> FIXTURE = List.of(
            new Document("plain", "A plain text", Map.of("country", "BG", "year", 2020, "open", true)),
            new Document("😀\uD83D", "Cut \uD83D, nul \0, 日本語 😀", Map.of("\uDE00 key", "\uD83Dx")),
            new Document(
                    "numbers",
                    "Numbers",
                    Map.of(
                            "byte",
                            (byte) 1,
                            "short",
                            (short) 2,
                            "long",
                            3L,
                            "float",
                            0.1f,
                            "double",
                            Double.NaN,
                            "bigInteger",
                            BigInteger.TEN.pow(30),
                            "bigDecimal",
                            new BigDecimal("1.50"))),
            new Document(
                    "others",
                    "Times and collections",
                    Map.of(
                            "uuid", new UUID(1, 2),
                            "date", Date.from(Instant.ofEpochMilli(1234)),
                            "instant", Instant.ofEpochSecond(5, 6),
                            "localDate", LocalDate.of(2024, 2, 29),
                            "localDateTime", LocalDateTime.of(2024, 2, 29, 1, 2),
                            "offsetDateTime", OffsetDateTime.parse("2024-02-29T01:02+03:00"),
                            "zonedDateTime", ZonedDateTime.parse("2024-02-29T01:02+01:00[Europe/Paris]"),
                            "list", List.of("a", 1, 2.5),
                            "map", Map.of("long", "not a number"))));

    @TempDir
    Path directory;

    private List<Document> fill(int count) {
        try (DotComputeVectorStore store = Stores.open(directory)) {
            store.add(Stores.numbered(0, count));
            return Stores.all(store);
        }
    }

    private List<Document> reopened() {
        try (DotComputeVectorStore store = Stores.open(directory)) {
            return Stores.all(store);
        }
    }

    private void assertRefused(String... words) {
        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> Stores.open(directory))
                .withMessageContaining(directory.toString())
                .withMessageContainingAll(words);
    }

    private void assertHoldsFixture() {
        try (DotComputeVectorStore store = Stores.open(directory)) {
            assertThat(store.statistics().vectors()).isEqualTo(FIXTURE.size());
            for (Document document : FIXTURE) {
                Document found = store.similaritySearch(document.getText()).get(0);
                assertThat(found.getScore()).isGreaterThan(0.99999);
                found.getMetadata().remove("distance");
                assertThat(found.mutate().score(null).build()).isEqualTo(document);
            }
        }
    }

    @Test
    void aDirectoryOfFormat1IsRead() throws IOException {
        FileSystemUtils.copyRecursively(Path.of("src/test/resources/format-1"), directory);

        assertHoldsFixture();
    }

    @Test
    void textAndMetadataComeBackAsTheyWereGiven() {
        directory = directory.resolve("new folder/100%25 ?mode=ro#x");
        try (DotComputeVectorStore store = Stores.open(directory)) {
            store.add(FIXTURE);
        }

        assertThat(directory.resolve(Database.FILE)).isNotEmptyFile();
        assertHoldsFixture();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void neitherARestartNorADeviceLossEmbedsAgain(boolean durable) {
        TestModel model = new TestModel();
        try (ComputeRuntime compute = Stores.OPENCL.runtimeBuilder().build()) {
            DotComputeVectorStore.Builder builder =
                    DotComputeVectorStore.builder(compute, model).directory(durable ? directory : null);
            List<Document> before;
            try (DotComputeVectorStore store = builder.build()) {
                store.add(Stores.numbered(0, 50));
                store.delete("number < 5");
                before = Stores.all(store);

                Stores.loseAndAwaitRebuild(compute.context());

                assertThat(Stores.all(store)).hasSize(45).isEqualTo(before);
            }
            try (DotComputeVectorStore store = builder.build()) {
                assertThat(Stores.all(store)).isEqualTo(durable ? before : List.of());
            }
            assertThat(model.texts).as("the documents and three queries").hasValue(53);
        }
    }

    @Test
    void runningInHalfLosesNoPrecisionOnDisk() {
        List<Document> before = fill(20);
        try (DotComputeVectorStore store = Stores.JVM
                .builder()
                .directory(directory)
                .precision(Precision.HALF)
                .build()) {
            store.add(Stores.numbered(0, 20));
        }

        assertThat(reopened()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            =1,2,3  | has 3 dimensions, but the index's vectors have 2
            =1,NaN  | has NaN at position 1
            =0,0    | is all zeros
            """)
    void aBadEmbeddingFailsItsWholeCall(String text, String cause) {
        try (DotComputeVectorStore store = Stores.open(directory)) {
            store.add(List.of(new Document("a", "=1,0", Map.of())));

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.add(
                            List.of(new Document("a", "=0,1", Map.of()), new Document("bad", text, Map.of()))))
                    .withMessageContaining("document 'bad' " + cause);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.similaritySearch(text))
                    .withMessageContaining("The query " + cause);
        }
        try (DotComputeVectorStore store = Stores.open(directory)) {
            assertThat(store.similaritySearch("=1,1"))
                    .extracting(Document::getText)
                    .containsExactly("=1,0");
        }
    }

    @Test
    void metadataIsCopiedBothWaysAndMustBeData() {
        List<String> tags = new ArrayList<>(List.of("a"));
        Map<String, Object> cycle = new HashMap<>();
        cycle.put("self", List.of(cycle));
        try (DotComputeVectorStore store = Stores.open(directory)) {
            store.add(List.of(new Document("a", "text", Map.of("tags", tags))));
            tags.clear();
            ((List<?>) Stores.all(store).get(0).getMetadata().get("tags")).clear();

            assertThat(Stores.all(store).get(0).getMetadata()).containsEntry("tags", List.of("a"));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.add(List.of(new Document("b", "text", cycle))))
                    .withMessageStartingWith("The metadata 'self' of document 'b' cannot be written as JSON");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.add(List.of(new Document("b", "text", Map.of("map", Map.of("\uDE00", 1))))))
                    .withMessageStartingWith("The metadata 'map' of document 'b' cannot be written as JSON");
        }
    }

    @Test
    void aFullDeviceLosesNothingStored() {
        try (ComputeRuntime compute =
                Stores.JVM.runtimeBuilder().maxMemoryBytes(256 << 10).build()) {
            DotComputeVectorStore.Builder small =
                    DotComputeVectorStore.builder(compute, new TestModel()).directory(directory);
            try (DotComputeVectorStore store = small.build()) {
                store.add(Stores.numbered(0, 10));
                assertThatThrownBy(() -> store.add(Stores.numbered(0, 3000)))
                        .isInstanceOf(RequestTooLargeException.class)
                        .hasMessageContaining("device is full");
            }
            assertThat(reopened()).hasSize(10);

            List<Document> many = fill(3000);
            assertThatThrownBy(small::build).hasMessageContaining("device is full");
            assertThat(reopened()).isEqualTo(many);
        }
    }

    @Test
    void aFullDiskFailsTheChangeAndLaterOnesSucceed() throws SQLException {
        List<Document> before = fill(10);
        try (DotComputeVectorStore store = Stores.open(directory)) {
            Connection connection = store.documents.directory.connection();
            Database.execute(connection, "PRAGMA max_page_count = 8");

            assertThatExceptionOfType(UncheckedIOException.class)
                    .isThrownBy(() -> store.add(Stores.numbered(5, 2000)))
                    .withMessageContainingAll(directory.toString(), "disk that is full");
            assertThat(Stores.all(store)).isEqualTo(before);

            store.add(Stores.numbered(10, 11));
        }
        assertThat(reopened()).hasSize(11).containsAll(before);
    }

    @Test
    void deletesShrinkTheFile() throws IOException {
        fill(3000);
        long full = Files.size(directory.resolve(Database.FILE));
        try (DotComputeVectorStore store = Stores.open(directory)) {
            store.delete("number >= 100");
        }

        assertThat(Files.size(directory.resolve(Database.FILE))).isLessThan(full / 3);
    }

    @Test
    void anInterruptedWriterLeavesTheStoreUsable() {
        try (DotComputeVectorStore store = Stores.open(directory)) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> store.add(Stores.numbered(0, 1))).hasMessageContaining("nterrupted");
            assertThat(Thread.interrupted()).isTrue();

            store.add(Stores.numbered(1, 2));
        }
        assertThat(reopened()).extracting(Document::getId).containsExactly("id1");
    }

    @Test
    void aSecondStoreIsRefusedAndTheFirstGoesOn() {
        fill(1);
        try (DotComputeVectorStore first = Stores.open(directory)) {
            assertRefused("held by another");

            first.add(Stores.numbered(1, 2));
        }
        assertThat(reopened()).hasSize(2);
    }

    @Test
    void aFileInPlaceOfTheDirectoryIsNamed() throws IOException {
        directory = Files.writeString(directory.resolve("store.json"), "{}");

        assertRefused("is a file");
    }

    @Test
    void aTemporaryFolderThatCannotHoldSqliteIsNamed() throws IOException {
        Process opener = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + directory.resolve("absent"),
                        "-Djava.library.path=" + directory,
                        "-cp",
                        System.getProperty("java.class.path"),
                        DirectoryTest.class.getName(),
                        directory.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(opener.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("native library did not load. Point -Djava.io.tmpdir");
    }

    public static void main(String[] args) {
        new DocumentDirectory(Path.of(args[0])).close();
    }

    @Test
    void aLaterFormatIsRefused() throws SQLException {
        fill(1);
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve(Database.FILE))) {
            Database.execute(connection, "PRAGMA user_version = 2");
        }

        assertRefused("format version 2", "reads version 1");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.0001, 0.5, 0.99})
    void aFileCutShortIsRefusedAndLeftAsItIs(double share) throws IOException {
        fill(500);
        Path file = directory.resolve(Database.FILE);
        byte[] cut = Arrays.copyOf(Files.readAllBytes(file), (int) (Files.size(file) * share));
        Files.write(file, cut);

        assertRefused("is damaged");
        assertThat(file).hasBinaryContent(cut);
    }

    @Test
    void aDeletedFileIsNotTakenForAnEmptyStore() throws IOException {
        fill(1);
        Files.delete(directory.resolve(Database.FILE));

        assertRefused("is damaged", "missing");
    }

    @Test
    void aFlippedBitIsRefusedOrHarmless() throws IOException {
        List<Document> intact = fill(300);
        Path file = directory.resolve(Database.FILE);
        byte[] bytes = Files.readAllBytes(file);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 400; trial++) {
            // Every other one is in the head of a page, where SQLite's own structure lies.
            int at = trial % 2 == 0
                    ? random.nextInt(bytes.length)
                    : random.nextInt(bytes.length >> 14) * (1 << 14) + random.nextInt(random.nextBoolean() ? 12 : 120);
            byte[] damaged = bytes.clone();
            damaged[at] ^= (byte) (1 << random.nextInt(8));
            Files.write(file, damaged);
            try (DotComputeVectorStore store = Stores.open(directory)) {
                assertThat(Stores.all(store)).as("after damage at %d", at).isEqualTo(intact);
            } catch (UncheckedIOException e) {
                assertThat(e).hasMessageMatching("(?s).*(damaged|format version|cannot be read or written).*");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }
}
