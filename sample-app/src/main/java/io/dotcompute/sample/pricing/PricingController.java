package io.dotcompute.sample.pricing;

import io.dotcompute.sample.web.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PricingController {
    private static final int MOST_SECONDS = 10;

    private final Pricer pricer;
    private final PricingLoad load;

    PricingController(Pricer pricer, PricingLoad load) {
        this.pricer = pricer;
        this.load = load;
    }

    /** A portfolio's value today, and the most that it loses in any scenario. */
    record Risk(double value, double worstLoss) {}

    @PostMapping("/pricing")
    Risk risk(InputStream body) throws IOException {
        List<Option> portfolio = PortfolioJson.read(body);
        double value = MarketData.TODAY.value(portfolio);
        double worst = Arrays.stream(pricer.values(portfolio)).min().orElseThrow();
        return new Risk(value, Math.max(0, value - worst));
    }

    @PostMapping("/pricing/load")
    PricingLoad.Result load(
            @RequestParam String mode,
            @RequestParam(defaultValue = "256") int callers,
            @RequestParam(defaultValue = "3") double seconds)
            throws InterruptedException {
        if (!(seconds >= 0.1 && seconds <= MOST_SECONDS)) {
            throw Refusal.badRequest("seconds must be from 0.1 to " + MOST_SECONDS + ", but was " + seconds + ".");
        }
        return load.run(modeNamed(mode), callers, Duration.ofMillis(Math.round(seconds * 1000)));
    }

    private static PricingLoad.Mode modeNamed(String name) {
        return Arrays.stream(PricingLoad.Mode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest("mode must be java, device or merged, but was '" + name + "'."));
    }
}
