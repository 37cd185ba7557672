package io.dotcompute.sample;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.Filter;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The page against a server that runs on the JVM device, and that the test stops and pauses. */
class ServerPageTest extends BrowserTest {
    private volatile CompletableFuture<Void> resumed = CompletableFuture.completedFuture(null);
    private ConfigurableApplicationContext server;
    private int port;

    @BeforeEach
    void startAndOpen() {
        start();
        open(port);
    }

    private void start() {
        Filter pause = (request, response, chain) -> {
            resumed.join();
            chain.doFilter(request, response);
        };
        server = new SpringApplicationBuilder(SampleApplication.class)
                .initializers(context -> context.getBeanFactory().registerSingleton("pause", pause))
                .run("--server.port=" + port, "--dotcompute.device.type=jvm");
        port = server.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    @AfterEach
    void stop() {
        resumed.complete(null);
        server.close();
    }

    @Test
    void jvmIsNotComparedWithItself() {
        awaitText("timeline-note", "The JVM runs kernels in place");
        assertThat(element("device").getText()).contains("JVM");

        runLoad(2, 0.1);
        awaitText("load-status", "nothing to compare");
        assertThat(element("requestsPerSecond").getText()).containsPattern("Plain Java\\s+[1-9].*\\s+Device\\s+–");

        element("generate").click();
        awaitText("status", "Done");
        assertThat(element("verdict").getText()).contains("nothing to compare");
        assertThat(element("stream-gauge").isDisplayed()).isFalse();
    }

    @Test
    void statusFollowsAServerThatIsPausedOrStopped() {
        resumed = new CompletableFuture<>();
        awaitText("outage", "not answering");
        resumed.complete(null);
        patiently().until(page -> !element("outage").isDisplayed());

        server.close();
        awaitText("outage", "cannot be reached");
        element("generate").click();
        awaitText("error", "generated.png: The server cannot be reached");
        runLoad(2, 0.1);
        awaitText("load-error", "cannot be reached");

        start();
        patiently().until(page -> !element("outage").isDisplayed());
        assertThat(browser.findElement(By.tagName("body")).getText()).doesNotContain("cannot be reached");
        assertThat(element("status").getText()).contains("The server is back");
        assertThat(element("load-status").getText()).contains("The server is back");
    }
}
