package example;

import io.dotcompute.ComputeRuntime;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class NewApplication {

    public static void main(String[] args) {
        SpringApplication.run(NewApplication.class, args).close();
    }

    @Bean
    ApplicationRunner squares(ComputeRuntime compute, LoggingSystem logging) {
        return args -> {
            int[] squares = new int[1000];
            compute.forEach(squares.length, i -> squares[i] = i * i);
            int[] expected = IntStream.range(0, squares.length).map(i -> i * i).toArray();
            if (!Arrays.equals(squares, expected)) {
                throw new IllegalStateException("The kernel gave " + Arrays.toString(squares));
            }
            System.out.printf(
                    "The kernel is right on Java %s and %s, with %s%n",
                    Runtime.version(), compute.device(), logging.getClass().getSimpleName());
        };
    }
}
