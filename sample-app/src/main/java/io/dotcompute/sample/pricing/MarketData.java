package io.dotcompute.sample.pricing;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.launch.Resident;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Invented quotes, and scenarios of how they might stand in ten trading days. The same at every start. */
@Configuration(proxyBeanMethods = false)
class MarketData {
    static final Market TODAY = new Market(new TreeMap<>(Map.of(
            "AERO", new Quote(210, 0.32),
            "BANK", new Quote(48, 0.24),
            "CHIP", new Quote(135, 0.48),
            "FOOD", new Quote(72, 0.16),
            "GOLD", new Quote(190, 0.18),
            "MEDS", new Quote(96, 0.27),
            "OIL", new Quote(64, 0.36),
            "SOFT", new Quote(320, 0.29))));

    static final int SCENARIOS = 1000;

    private static final double HORIZON_YEARS = 10 / 252.0;

    @Bean
    Resident<Snapshot<List<Market>>> scenarios(ComputeRuntime compute) {
        return compute.resident(() -> compute.snapshot(generateScenarios()));
    }

    static List<Market> generateScenarios() {
        Random random = new Random(1);
        return Stream.generate(() -> scenario(random)).limit(SCENARIOS).toList();
    }

    /** Shares move partly together, and their volatility rises when they fall. */
    private static Market scenario(Random random) {
        double common = random.nextGaussian();
        Map<String, Quote> quotes = new HashMap<>();
        TODAY.quotes().forEach((symbol, today) -> {
            double shock = 0.6 * common + 0.8 * random.nextGaussian();
            double spot = today.spot() * Math.exp(shock * today.volatility() * Math.sqrt(HORIZON_YEARS));
            quotes.put(symbol, new Quote(spot, today.volatility() * Math.exp(-0.1 * shock)));
        });
        return new Market(quotes);
    }
}
