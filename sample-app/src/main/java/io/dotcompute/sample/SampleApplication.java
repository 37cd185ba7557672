package io.dotcompute.sample;

import io.dotcompute.sample.denoise.FilterBenchmark;
import io.dotcompute.sample.pricing.PricingBenchmark;
import io.dotcompute.sample.vectors.SearchBenchmark;
import java.io.IOException;
import java.util.Map;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.ConfigurableApplicationContext;

/** Serves the sample or, when the first argument names a benchmark, prints its report and exits. */
@SpringBootApplication
@ConfigurationPropertiesScan
public class SampleApplication {
    private static final Map<String, Benchmark> BENCHMARKS = Map.of(
            "benchmark", beans -> beans.getBean(FilterBenchmark.class).run(),
            "pricing-benchmark", beans -> beans.getBean(PricingBenchmark.class).run(),
            "search-benchmark", beans -> beans.getBean(SearchBenchmark.class).run());

    public static void main(String[] args) throws IOException, InterruptedException {
        Benchmark benchmark = args.length == 0 ? null : BENCHMARKS.get(args[0]);
        if (benchmark == null) {
            SpringApplication.run(SampleApplication.class, args);
            return;
        }
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(SampleApplication.class)
                .web(WebApplicationType.NONE)
                .run(args)) {
            System.out.print(benchmark.run(context));
        }
    }

    private interface Benchmark {
        String run(BeanFactory beans) throws IOException, InterruptedException;
    }
}
