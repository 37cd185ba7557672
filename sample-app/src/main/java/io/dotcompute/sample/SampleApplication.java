package io.dotcompute.sample;

import io.dotcompute.sample.denoise.FilterBenchmark;
import io.dotcompute.sample.vectors.SearchBenchmark;
import java.io.IOException;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.ConfigurableApplicationContext;

/** Serves the sample or, when the first argument is {@code benchmark} or {@code search-benchmark}, times it and exits. */
@SpringBootApplication
@ConfigurationPropertiesScan
public class SampleApplication {
    public static void main(String[] args) throws IOException {
        String command = args.length == 0 ? "" : args[0];
        if (!command.equals("benchmark") && !command.equals("search-benchmark")) {
            SpringApplication.run(SampleApplication.class, args);
            return;
        }
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(SampleApplication.class)
                .web(WebApplicationType.NONE)
                .run(args)) {
            System.out.print(
                    command.equals("benchmark")
                            ? context.getBean(FilterBenchmark.class).run()
                            : context.getBean(SearchBenchmark.class).run());
        }
    }
}
