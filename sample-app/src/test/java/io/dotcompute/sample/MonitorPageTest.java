package io.dotcompute.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT, properties = "dotcompute.fallback=fail")
class MonitorPageTest extends BrowserTest {
    @BeforeEach
    void openPage(@LocalServerPort int port) {
        open(port);
    }

    @Test
    void memoryBarsAreAgainstTheBudgetAndEveryGaugeIsExplained(@Autowired ComputeRuntime compute) {
        long budget = compute.memoryPool().statistics().maxBytes();
        try (var buffer = compute.memoryPool().acquire(1 << 20)) {
            double share = (double) compute.memoryPool().statistics().liveBytes() / budget;
            patiently().until(page -> Math.abs(number("document.getElementById('live-bar').value") / share - 1) < 0.01);
        }

        assertThat(element("live").getText()).matches("[\\d.]+ MB of [\\d.]+ [MG]B");
        assertThat(number("document.getElementById('idle-bar').value")).isLessThan(0.5);
        assertThat(element("queues").getText()).endsWith("of 16");
        assertThat(element("device-note").getText()).isNotBlank();
        assertThat(browser.findElements(By.cssSelector("#pools .gauge, .legend li")))
                .hasSize(8)
                .allSatisfy(
                        term -> assertThat(term.findElement(By.tagName("small")).getText())
                                .endsWith("."));
    }

    @Test
    void linksLeaveThePageOpen() {
        String page = browser.getWindowHandle();
        String address = browser.getCurrentUrl();
        List<WebElement> links = browser.findElements(By.cssSelector("#pools a"));
        assertThat(links).hasSize(4);

        for (WebElement link : links) {
            link.click();
            patiently().until(driver -> driver.getWindowHandles().size() == 2);
            assertThat(browser.getCurrentUrl()).isEqualTo(address);
            for (String window : browser.getWindowHandles()) {
                if (!window.equals(page)) {
                    browser.switchTo().window(window).close();
                }
            }
            browser.switchTo().window(page);
        }
    }

    @Test
    void wholePageFitsADesktopAndAPhoneAndGivesDurationsByKeyboardAndTouch() throws IOException {
        runLoad(256, 2);
        awaitText("load-status", "256 callers");
        element("generate").click();
        assertThat(element("progress").isDisplayed()).isTrue();
        awaitText("status", "Done");
        awaitText("timeline", "Denoiser.onDevice");
        assertThat(element("after").getDomProperty("naturalWidth")).isEqualTo("960");
        assertThat(element("kernel-total").getText()).matches("[\\d.]+ .?s in all");
        saveScreenshot("page.png");

        browser.findElement(By.linkText("Prometheus")).sendKeys(Keys.TAB);
        assertThat(element("command").getText()).matches(".+: [\\d.]+ .?s.*");

        becomePhone();
        touch(browser.findElement(By.xpath("//button[text()='Denoiser.onDevice']")), 0.5, 0, 0);
        awaitText("command", "Kernel Denoiser.onDevice: ");
        assertThat(number("document.documentElement.scrollWidth")).isEqualTo(375);
        saveScreenshot("phone.png");
    }

    private static void saveScreenshot(String name) throws IOException {
        Map<String, Object> clip = Map.of(
                "x", 0,
                "y", 0,
                "width", number("document.documentElement.clientWidth"),
                "height", number("document.documentElement.scrollHeight"),
                "scale", 1);
        Object png = browser.executeCdpCommand(
                        "Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", clip))
                .get("data");
        Files.write(Path.of("target", name), OutputType.BYTES.convertFromBase64Png((String) png));
    }
}
