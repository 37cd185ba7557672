package io.dotcompute.spring;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.ComputeException;
import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** What the tests share. */
public final class Runners {
    private Runners() {}

    /** With a real OpenCL device, or the start fails. */
    public static ApplicationContextRunner with(Class<?>... moreAutoConfigurations) {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(DotComputeAutoConfiguration.class))
                .withConfiguration(AutoConfigurations.of(moreAutoConfigurations))
                .withPropertyValues("dotcompute.fallback=fail");
    }

    public static void loseDevice(Context context) {
        DeviceContext.of(context).session().lose(new ComputeException("unplugged"));
    }

    /** Launches the kernel {@code Runners.squares}. More items than 4 go past the array's end. */
    public static int[] squares(ComputeRuntime compute, int items) {
        int[] squares = new int[4];
        compute.forEach(items, i -> squares[i] = i * i);
        return squares;
    }
}
