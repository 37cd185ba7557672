package io.dotcompute.sample.denoise;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.support.ui.ExpectedConditions.presenceOfElementLocated;
import static org.openqa.selenium.support.ui.ExpectedConditions.textToBePresentInElementLocated;

import io.dotcompute.sample.SampleApplication;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.support.ui.WebDriverWait;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.ConfigurableApplicationContext;

@Tag("browser")
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT, properties = "dotcompute.fallback=fail")
class PageTest {
    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments("--headless", "--window-size=1280,1060", "--disable-gpu", "--disable-quic")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root with its sandbox on.
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    private static File program(String name) {
        return new File(requireNonNull(System.getProperty(name), "Run this test with bin/test-page"));
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @BeforeEach
    void open(@LocalServerPort int port) {
        browser.get("http://localhost:" + port);
    }

    @Test
    void generatedPhotoShowsComparisonTimesPoolsAndTimeline() throws IOException {
        element("generate").click();
        assertThat(element("progress").isDisplayed()).isTrue();
        awaitText("status", "Done");
        patiently().until(presenceOfElementLocated(By.cssSelector(".lane .command.kernel")));

        assertThat(element("after").getDomProperty("naturalWidth")).isEqualTo("960");
        assertThat(element("device-time").getText()).matches("[\\d.]+ m?s");
        assertThat(element("stream-time").getText()).matches("[\\d.]+ m?s");
        assertThat(element("queues").getText()).endsWith("of 16");
        assertThat(element("timeline").getText()).contains("Denoiser.onDevice");
        Files.write(
                Path.of("target/page.png"),
                browser.findElement(By.tagName("body")).getScreenshotAs(OutputType.BYTES));

        element("split").sendKeys(Keys.END);
        assertThat(element("compare").getDomAttribute("style")).contains("--split: 100%");
    }

    @Test
    void refusedFileShowsTheCauseAndTheNextPhotoWorks() throws IOException {
        element("file")
                .sendKeys(
                        Files.writeString(folder.resolve("notes.png"), "hello").toString());
        awaitText("error", "not a JPEG or PNG");

        Path photo = Files.write(folder.resolve("<b>&amp;.png"), Pictures.png(GeneratedPhoto.noisy(48, 32)));
        element("file").sendKeys(photo.toString());
        awaitText("status", "Done: <b>&amp;.png");

        assertThat(element("error").isDisplayed()).isFalse();
    }

    @Test
    void droppedPhotoIsDenoised() throws IOException {
        browser.executeScript("""
                const bytes = Uint8Array.from(atob(arguments[0]), (letter) => letter.charCodeAt(0));
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([bytes], "dropped.png"));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
                """, Base64.getEncoder().encodeToString(Pictures.png(GeneratedPhoto.noisy(48, 32))));
        awaitText("status", "Done: dropped.png");

        assertThat(element("after").getDomProperty("naturalWidth")).isEqualTo("48");
    }

    @Test
    void onTheJvmTheEmptyTimelineSaysWhy() {
        try (ConfigurableApplicationContext onJvm =
                SpringApplication.run(SampleApplication.class, "--server.port=0", "--dotcompute.device.type=jvm")) {
            open(onJvm.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
            awaitText("timeline-note", "The JVM runs kernels in place");
            assertThat(element("device").getText()).contains("JVM");
        }
    }

    private static WebElement element(String id) {
        return browser.findElement(By.id(id));
    }

    private static void awaitText(String id, String text) {
        patiently().until(textToBePresentInElementLocated(By.id(id), text));
    }

    private static WebDriverWait patiently() {
        return new WebDriverWait(browser, Duration.ofMinutes(2));
    }
}
