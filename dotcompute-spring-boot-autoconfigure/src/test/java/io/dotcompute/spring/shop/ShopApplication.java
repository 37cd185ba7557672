package io.dotcompute.spring.shop;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.ExecutionConfiguration;
import java.util.Arrays;
import java.util.TreeSet;
import org.springframework.aot.AotDetector;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** An application with kernels, a client and a component that has nothing to do with them. */
@SpringBootApplication
public class ShopApplication {
    public static void main(String[] args) {
        try (ConfigurableApplicationContext context = SpringApplication.run(ShopApplication.class, args)) {
            float[] y = {1, 1};
            context.getBean(BlasClient.class)
                    .saxpy(
                            ExecutionConfiguration.create1D(2),
                            2f,
                            context.getBean(Pricing.class).scale(2, new float[] {1, 2}),
                            y);
            System.out.println("result=" + Arrays.toString(y) + " aot=" + AotDetector.useGeneratedArtifacts()
                    + " runtimes="
                    + new TreeSet<>(context.getBeansOfType(ComputeRuntime.class).keySet()));
        }
    }
}
