package io.dotcompute.sample.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.sample.BrowserTest;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Turns;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT, properties = "dotcompute.fallback=fail")
class PricingPageTest extends BrowserTest {
    @BeforeEach
    void openPage(@LocalServerPort int port) {
        open(port);
    }

    @Test
    void loadTestPlotsRateAndLatencyOfEachMode(@Autowired Turns turns) {
        try (Allowance.Share turn = turns.alone()) {
            runLoad(40, 0.2);
            awaitText("load-status", "Measuring: Plain Java");
            assertThat(element("run-load").isEnabled()).isFalse();
        }
        awaitText("load-status", "40 callers");

        assertThat(element("load-status").getText()).contains("device with merging", "as fast");
        assertThat(element("run-load").isEnabled()).isTrue();
        for (String plot : List.of("requestsPerSecond", "medianMillis", "p99Millis")) {
            assertThat(element(plot).findElements(By.className("gauge")))
                    .extracting(bar -> bar.getText().replaceAll("\\s+[\\d,.]+( .?s)?$", ""))
                    .containsExactly("Plain Java", "Device", "Device, with merging");
            assertThat(element(plot).findElements(By.tagName("meter")))
                    .extracting(bar -> Double.parseDouble(bar.getDomProperty("value")))
                    .contains(1.0)
                    .doesNotContain(0.0);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 1, callers", "1025, 1, callers", "4, 11, seconds"})
    void loadPastItsBoundsDoesNotStart(int callers, double seconds, String field) {
        runLoad(callers, seconds);

        assertThat(browser.switchTo().activeElement()).isEqualTo(element(field));
        assertThat(element("load-progress").isDisplayed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "100, 104, The device and the JVM were about as fast.",
        "104, 100, The device and the JVM were about as fast.",
        "250, 100, The device was 2.5 times as fast as the JVM.",
        "100, 120, The JVM was 1.2 times as fast as the device."
    })
    void tieIsCalledATie(int device, int jvm, String verdict) {
        assertThat(browser.executeAsyncScript("""
                        const [device, jvm, done] = arguments;
                        import("/view.js").then((view) => done(view.compareSpeeds("the device", device, "the JVM", jvm)));
                        """, device, jvm)).isEqualTo(verdict);
    }
}
