package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelStatistics;
import io.dotcompute.spring.ComputeKernels;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.mismatch.WrongClient;
import io.dotcompute.spring.shop.ShopApplication;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Configuration;

class StartupKernelsTest {
    private final ApplicationContextRunner runner = Runners.with();

    @Test
    void methodsLambdasAndFilesAreBuiltBeforeTheFirstLaunch() {
        runner.withUserConfiguration(Shop.class)
                .run(context -> assertThat(context.getBean(ComputeRuntime.class).kernelStatistics())
                        .allMatch(kernel ->
                                kernel.launches() == 0 && !kernel.buildTime().isZero())
                        .extracting(KernelStatistics::name)
                        .containsExactlyInAnyOrder("Blas.saxpy", "Pricing.scale", "negate"));
    }

    @Test
    void locationsAndBuildOptionsApply() {
        runner.withPropertyValues(
                        "dotcompute.kernels.locations=classpath:with-options, classpath*:with-options/answer.cl",
                        "dotcompute.kernels.build-options=-D TENS=4 -DUNITS=2")
                .run(context -> {
                    int[] answer = new int[1];
                    context.getBean(ComputeRuntime.class).execute("answer", ExecutionConfiguration.create1D(1), answer);
                    assertThat(answer).containsExactly(42);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"classpath*:kernals/", "classpath:kernals/", "classpath:kernels/absent.cl", "file:absent"})
    void locationWithNoFileStopsTheStartUnlessItIsOptional(String location) {
        runner.withPropertyValues("dotcompute.kernels.locations=classpath*:kernels/," + location)
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContainingAll(
                                "dotcompute.kernels.locations", "No .cl file was found at " + location));
        runner.withPropertyValues("dotcompute.kernels.locations=optional:classpath*:kernels/,,optional:" + location)
                .run(context -> assertThat(context.getBean(ComputeRuntime.class).kernelStatistics())
                        .extracting(KernelStatistics::name)
                        .containsExactly("negate"));
    }

    @Test
    void onTheJvmAFileFailsOnlyWhenCalled() {
        runner.withPropertyValues("dotcompute.device.type=jvm")
                .withUserConfiguration(Shop.class)
                .run(context -> assertThatThrownBy(() -> context.getBean(ComputeRuntime.class)
                                .execute("negate", ExecutionConfiguration.create1D(1), new int[1]))
                        .hasMessageContaining("OpenCL"));
    }

    @Test
    void buildErrorStopsTheStartWithFileLogAndRemedy() {
        runner.withPropertyValues("dotcompute.kernels.locations=classpath:broken/")
                .run(context -> {
                    FailureAnalysis analysis = new KernelFailureAnalyzer().analyze(context.getStartupFailure());
                    assertThat(analysis.getDescription()).contains("typo.cl", "undeclared_name");
                    assertThat(analysis.getAction()).contains("Correct the OpenCL C");
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "jvm"})
    void untranslatableLambdaStopsTheStartWithItsLine(String type) {
        runner.withPropertyValues("dotcompute.device.type=" + type)
                .withBean(Printing.class)
                .run(context -> assertThat(new KernelFailureAnalyzer()
                                .analyze(context.getStartupFailure())
                                .getDescription())
                        .contains("cannot be translated")
                        .containsPattern("StartupKernelsTest.java:\\d+"));
    }

    @Test
    void clientThatDoesNotFitItsKernelStopsTheStart() {
        runner.withUserConfiguration(Mismatch.class)
                .run(context ->
                        assertThat(context).getFailure().rootCause().hasMessageContainingAll("negate", "double[]"));
    }

    @Test
    void ownBeanReplacesAClient() {
        WrongClient own = (size, values) -> {};
        runner.withUserConfiguration(Mismatch.class)
                .withBean(WrongClient.class, () -> own)
                .run(context -> assertThat(context).getBean(WrongClient.class).isSameAs(own));
    }

    @Configuration(proxyBeanMethods = false)
    @AutoConfigurationPackage(basePackageClasses = ShopApplication.class)
    static class Shop {}

    @Configuration(proxyBeanMethods = false)
    @AutoConfigurationPackage(basePackageClasses = WrongClient.class)
    static class Mismatch {}

    @ComputeKernels
    static class Printing {
        void print(ComputeRuntime compute) {
            compute.forEach(1, i -> System.out.println(i));
        }
    }
}
