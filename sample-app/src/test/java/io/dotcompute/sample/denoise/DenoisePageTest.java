package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.KernelStatistics;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.sample.BrowserTest;
import java.awt.color.ColorSpace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"dotcompute.fallback=fail", "denoise.memory=64MB"})
class DenoisePageTest extends BrowserTest {
    @TempDir
    Path folder;

    @BeforeEach
    void openPage(@LocalServerPort int port) {
        open(port);
    }

    @Test
    void resultTimesAndSavedFileCarryThePhotosName() throws IOException {
        denoise("<b>&amp;.v2.png", noisy());

        assertThat(element("timed-photo").getText()).isEqualTo("<b>&amp;.v2.png");
        assertThat(element("download").getDomAttribute("download")).isEqualTo("<b>&amp;.v2-denoised.png");
        assertThat(element("device-time").getText()).matches("[\\d.]+ .?s");
        assertThat(element("stream-time").getText()).matches("[\\d.]+ .?s");
        assertThat(element("verdict").getText()).contains("as fast");
    }

    @Test
    void badFileAfterAGoodOneLeavesNothingOfItAndTheNextStartsAfresh() throws IOException {
        denoise("good.png", noisy());
        element("split").sendKeys(Keys.END);
        assertThat(divider()).isEqualTo(100);

        choose("notes.png", "hello".getBytes(StandardCharsets.UTF_8));
        awaitText("error", "notes.png: The file is not a JPEG or PNG");

        assertThat(List.of("compare", "download", "adjust"))
                .noneMatch(id -> element(id).isDisplayed());
        assertThat(List.of("device-time", "stream-time"))
                .allMatch(id -> element(id).getText().equals("–"));
        assertThat(browser.findElement(By.tagName("body")).getText()).doesNotContain("good.png", "as fast");

        denoise("next.png", noisy());
        assertThat(element("error").isDisplayed()).isFalse();
        assertThat(divider()).isEqualTo(50);
    }

    @Test
    void noiseControlFiltersAgainAndKeepsTheDivider() throws IOException {
        denoise("grain.jpg", Pictures.jpeg(GeneratedPhoto.noisy(120, 80), 0.6f));
        String measured = element("noise").getDomProperty("value");
        assertThat(Double.parseDouble(measured)).isBetween(12.0, 22.0);
        assertThat(shownDifference()).isGreaterThan(20);
        element("split").sendKeys(Keys.HOME);

        type("noise", "1" + Keys.ENTER);
        awaitText("status", "Done: grain.jpg, at noise level 1.0");
        assertThat(divider()).isZero();
        assertThat(shownDifference()).isLessThan(10);

        type("noise", "101" + Keys.ENTER);
        assertThat(element("noise").getDomProperty("validationMessage")).contains("100");
        assertThat(element("status").getText()).contains("level 1.0");

        element("measure").click();
        awaitText("status", "the measured noise level " + measured);
    }

    @Test
    void coarseGrainIsMeasuredAndVisiblyFiltered() throws IOException {
        denoise("coarse.jpg", Pictures.jpeg(Pictures.enlarge(GeneratedPhoto.noisy(60, 40), 2), 0.9f));

        assertThat(Double.parseDouble(element("noise").getDomProperty("value"))).isBetween(12.0, 25.0);
        assertThat(shownDifference()).isGreaterThan(20);
    }

    @Test
    void secondPhotoCancelsTheFirstAndSoDoesLeaving(@Autowired ComputeRuntime compute) throws IOException {
        byte[] photo = Pictures.png(GeneratedPhoto.noisy(200, 200));
        List<QueueHandle> allQueues =
                Stream.generate(compute.streamPool()::acquire).limit(16).toList();
        try {
            long before = failures(compute);
            choose("first.png", photo);
            patiently().until(page -> compute.streamPool().statistics().pendingAcquires() == 1);
            choose("second.png", photo);
            patiently()
                    .until(page -> failures(compute) == before + 1
                            && compute.streamPool().statistics().pendingAcquires() == 1);
            browser.navigate().refresh();
            patiently().until(page -> failures(compute) == before + 2);
            assertThat(compute.streamPool().statistics().timeouts()).isZero();
        } finally {
            allQueues.forEach(QueueHandle::close);
        }
    }

    @Test
    void colourProfileAndTransparencyLookTheSameBeforeAndAfter() throws IOException {
        byte[] flat = Pictures.png(16, 8, Pictures.RGB, 0x40, 0x80, 0x60);
        denoise("linear.png", Pictures.withChunk(flat, "iCCP", Pictures.profile(ColorSpace.CS_LINEAR_RGB)));
        assertThat(shownPixels("before").get(0))
                .as("red, with the profile applied")
                .isGreaterThan(0x70);
        assertThat(shownDifference()).isZero();

        denoise("keyed.png", Pictures.withChunk(Pictures.png(16, 4, Pictures.GREY, 6), "tRNS", new byte[] {0, 6}));
        assertThat(shownPixels("after")).containsOnly(0);
    }

    @Test
    void refusedPhotosAreExplainedInPlainWords() throws IOException {
        choose("cut.jpg", Arrays.copyOf(Pictures.jpeg(GeneratedPhoto.noisy(48, 32), 0.9f), 300));
        awaitText("error", "cut.jpg: The JPEG image is damaged or cut short. Copy or save it again.");

        choose("wide.png", Pictures.pngClaiming(49_000_000, 2));
        awaitText("error", "wide.png: The image has 98,000,000 pixels");

        choose("strip.png", Pictures.pngClaiming(1_000_000, 1));
        awaitText("error", "strip.png: The image has 1,000,000 × 1 pixels and needs 91 MB. This server has 64 MB");
    }

    @Test
    void droppedPhotoIsDenoisedAndADroppedFolderIsNoOutage() throws IOException {
        drop(Files.write(folder.resolve("dropped.png"), noisy()));
        awaitText("status", "Done: dropped.png");
        assertThat(element("after").getDomProperty("naturalWidth")).isEqualTo("300");

        drop(Files.createDirectory(folder.resolve("holiday")));
        awaitText("error", "holiday: It cannot be read. It may be a folder");
    }

    @Test
    void dividerFollowsAMouseOrASidewaysFingerButNotAScroll() throws IOException {
        denoise("photo.png", noisy());
        pointIn(element("compare"), 0.5);
        new Actions(browser).dragAndDropBy(element("compare"), 75, 0).perform();
        assertThat(divider()).isCloseTo(75, within(1.0));

        becomePhone();
        touch(element("compare"), 0.6, -120, 4);
        patiently().until(page -> Math.abs(divider() - 20) <= 1);
        double before = divider();

        double scrolled = number("scrollY");
        touch(element("compare"), 0.8, 6, -150);
        patiently().until(page -> number("scrollY") > scrolled + 50);
        assertThat(divider()).isEqualTo(before);
    }

    private static byte[] noisy() throws IOException {
        return Pictures.png(GeneratedPhoto.noisy(300, 60));
    }

    private void choose(String name, byte[] file) throws IOException {
        element("file").sendKeys(Files.write(folder.resolve(name), file).toString());
    }

    private void denoise(String name, byte[] file) throws IOException {
        choose(name, file);
        awaitText("status", "Done: " + name);
    }

    private static void drop(Path path) {
        List<Double> point = pointIn(element("stage"), 0.5);
        Map<String, Object> data =
                Map.of("items", List.of(), "files", List.of(path.toString()), "dragOperationsMask", 1);
        for (String type : List.of("dragEnter", "dragOver", "drop")) {
            browser.executeCdpCommand(
                    "Input.dispatchDragEvent",
                    Map.of("type", type, "x", point.get(0), "y", point.get(1), "data", data));
        }
    }

    /** In percent of the photo's width. */
    private static double divider() {
        return number(
                "100 * document.getElementById('divider').offsetLeft / document.getElementById('compare').offsetWidth");
    }

    private static long failures(ComputeRuntime compute) {
        return compute.kernelStatistics().stream()
                .mapToLong(KernelStatistics::failures)
                .sum();
    }

    private static int shownDifference() {
        List<Integer> before = shownPixels("before");
        List<Integer> after = shownPixels("after");
        return IntStream.range(0, before.size())
                .map(at -> Math.abs(before.get(at) - after.get(at)))
                .max()
                .orElseThrow();
    }

    /** The RGBA of a picture's corner, as the browser shows it. */
    private static List<Integer> shownPixels(String id) {
        List<?> levels = (List<?>) browser.executeAsyncScript("""
                const [image, done] = arguments;
                image.decode().then(() => {
                  const canvas = new OffscreenCanvas(16, 16).getContext("2d");
                  canvas.drawImage(image, 0, 0);
                  done([...canvas.getImageData(0, 0, 16, 16).data]);
                });
                """, element(id));
        return levels.stream().map(level -> ((Number) level).intValue()).toList();
    }
}
