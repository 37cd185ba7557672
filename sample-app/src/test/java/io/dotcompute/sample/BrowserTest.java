package io.dotcompute.sample;

import static java.util.Objects.requireNonNull;
import static org.openqa.selenium.support.ui.ExpectedConditions.textToBePresentInElementLocated;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Drives the page in headless Chromium. */
@Tag("browser")
public abstract class BrowserTest {
    protected static ChromeDriver browser;

    @BeforeAll
    static void startBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless", "--window-size=1240,1060", "--hide-scrollbars", "--disable-gpu", "--disable-quic")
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

    protected static void open(int port) {
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        browser.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", false));
        browser.get("http://localhost:" + port);
        awaitText("queues", " of ");
    }

    protected static void becomePhone() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 375, "height", 700, "deviceScaleFactor", 1, "mobile", true));
        browser.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
    }

    /** Puts a finger on an element, at a share of its width, moves it by so many pixels, and lifts it. */
    protected static void touch(WebElement target, double share, int right, int down) {
        List<Double> start = pointIn(target, share);
        sendTouch("touchStart", List.of(Map.of("x", start.get(0), "y", start.get(1))));
        for (int step = 1; step <= 10 && (right != 0 || down != 0); step++) {
            double x = start.get(0) + right * step / 10.0;
            sendTouch("touchMove", List.of(Map.of("x", x, "y", start.get(1) + down * step / 10.0)));
        }
        sendTouch("touchEnd", List.of());
    }

    private static void sendTouch(String type, List<Map<String, Double>> points) {
        browser.executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
    }

    /** Scrolls the element into view, and gives x and y in the window. */
    protected static List<Double> pointIn(WebElement target, double share) {
        List<?> point = (List<?>) browser.executeAsyncScript("""
                const [target, share, done] = arguments;
                target.scrollIntoView({ block: "center" });
                const { left, top, width, height } = target.getBoundingClientRect();
                requestAnimationFrame(() => requestAnimationFrame(() => done([left + share * width, top + height / 2])));
                """, target, share);
        return point.stream().map(number -> ((Number) number).doubleValue()).toList();
    }

    protected static void runLoad(int callers, double seconds) {
        type("callers", String.valueOf(callers));
        type("seconds", String.valueOf(seconds));
        element("run-load").click();
    }

    protected static void type(String id, CharSequence text) {
        element(id).sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
    }

    protected static WebElement element(String id) {
        return browser.findElement(By.id(id));
    }

    protected static double number(String script) {
        return ((Number) browser.executeScript("return " + script)).doubleValue();
    }

    protected static void awaitText(String id, String text) {
        patiently().until(textToBePresentInElementLocated(By.id(id), text));
    }

    protected static WebDriverWait patiently() {
        return new WebDriverWait(browser, Duration.ofMinutes(2), Duration.ofMillis(100));
    }
}
