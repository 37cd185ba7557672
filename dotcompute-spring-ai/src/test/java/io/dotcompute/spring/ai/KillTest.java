package io.dotcompute.spring.ai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.document.Document;

/** Kills a process that writes without pause, and looks at what it left. */
@Tag("slow")
class KillTest {
    private static final int KILLS = Integer.getInteger("kills", 10);
    private static final String DONE = "done ";

    /** Most steps add or replace, some with more than SQLite's cache holds. Every fourth deletes. */
    private record Step(int number) {
        List<String> ids() {
            int count = number % 7 == 6 ? 600 : 20;
            return new Random(number)
                    .ints(count, 0, 2000)
                    .mapToObj(id -> "id" + id)
                    .toList();
        }

        boolean deletes() {
            return number % 4 == 3;
        }

        String text(String id) {
            return number + " " + id + " ".repeat(4000);
        }

        void applyTo(Map<String, String> texts) {
            ids().forEach(id -> texts.compute(id, (key, old) -> deletes() ? null : text(id)));
        }
    }

    /** The writer. Its arguments are the directory and the first step. */
    public static void main(String[] args) {
        DotComputeVectorStore store = Stores.JVM
                .builder()
                .directory(Path.of(args[0]))
                .batchingStrategy(List::of)
                .build();
        // It ends at a closed pipe, so that it cannot outlive the test.
        for (int number = Integer.parseInt(args[1]); !System.out.checkError(); number++) {
            Step step = new Step(number);
            if (step.deletes()) {
                store.delete(step.ids());
            } else {
                store.add(step.ids().stream()
                        .map(id -> new Document(id, step.text(id), Map.of()))
                        .toList());
            }
            System.out.println(DONE + number);
        }
    }

    @Test
    @Timeout(900)
    void everyAcknowledgedChangeSurvivesAndNoneIsHalfMade(@TempDir Path folder) throws Exception {
        Path directory = folder.resolve("store");
        Random random = new Random(1);
        Map<String, String> expected = new TreeMap<>();
        int next = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            int acknowledged = runAndKill(folder, directory, next, random);
            IntStream.rangeClosed(next, acknowledged).forEach(number -> new Step(number).applyTo(expected));
            next = acknowledged + 1;

            Map<String, String> found = new TreeMap<>();
            try (DotComputeVectorStore store = Stores.open(directory)) {
                Stores.all(store).forEach(document -> found.put(document.getId(), document.getText()));
                assertThat(store.statistics().vectors()).isEqualTo(found.size());
            }
            if (!found.equals(expected)) {
                // The step that was running may have been committed.
                new Step(next++).applyTo(expected);
            }
            assertThat(found.equals(expected))
                    .as("after kill %d, at step %d", kill, next)
                    .isTrue();
        }
        assertThat(expected).isNotEmpty();
    }

    /** Returns the last step that the writer acknowledged. */
    private static int runAndKill(Path folder, Path directory, int firstStep, Random random) throws Exception {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        KillTest.class.getName(),
                        directory.toString(),
                        Integer.toString(firstStep))
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = writer.inputReader(StandardCharsets.UTF_8)) {
            StringBuilder log = new StringBuilder();
            String line;
            while ((line = output.readLine()) != null && !line.startsWith(DONE)) {
                log.append(line).append('\n');
            }
            assertThat(line).as("%s", log).isNotNull();
            assertThatThrownBy(() -> Stores.open(directory)).hasMessageContaining("held by another process");
            Thread.sleep(random.nextInt(700));
            assertThat(writer.isAlive()).isTrue();
            // Unlike the process, its handle leaves the pipe open for what has not been read.
            writer.toHandle().destroyForcibly();
            writer.waitFor();
            return firstStep
                    + (int) output.lines().filter(rest -> rest.startsWith(DONE)).count();
        } finally {
            writer.destroyForcibly();
        }
    }
}
