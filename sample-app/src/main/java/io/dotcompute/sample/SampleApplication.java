package io.dotcompute.sample;

import io.dotcompute.sample.denoise.FilterBenchmark;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.ConfigurableApplicationContext;

/** Serves the sample or, when the first argument is {@code benchmark}, times its filter and exits. */
@SpringBootApplication
@ConfigurationPropertiesScan
public class SampleApplication {
    public static void main(String[] args) {
        if (args.length == 0 || !args[0].equals("benchmark")) {
            SpringApplication.run(SampleApplication.class, args);
            return;
        }
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(SampleApplication.class)
                .web(WebApplicationType.NONE)
                .run(args)) {
            System.out.print(context.getBean(FilterBenchmark.class).run());
        }
    }
}
