package io.dotcompute.spring.actuate;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.LaunchListener.Ending;
import io.dotcompute.spring.Boot;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.internal.ListenerFactory;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.GlobalObservationConvention;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationHandler.FirstMatchingCompositeObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.ObservationRegistry.ObservationConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.ApplicationContext;

class LaunchObserverTest {
    // Each version of Boot reads one of these three properties.
    private static final String ACTIVE_ON = "management.metrics.observations.include-active-long-task-timer=true";
    private static final String[] ACTIVE_OFF = {
        "management.metrics.observations.ignored-meters=long_task_timer",
        "management.observations.long-task-timer.enabled=false"
    };

    private final ApplicationContextRunner runner = Runners.with(DotComputeObservationAutoConfiguration.class)
            .withConfiguration(AutoConfigurations.of(Boot.METRICS, Boot.OBSERVATIONS));
    private final WatchedRegistry meters = new WatchedRegistry();
    private final ApplicationContextRunner metered = runner.withBean(MeterRegistry.class, () -> meters);
    private final List<Observation.Context> seen = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "management.observations.enable.other=false",
                "management.observations.key-values.region=north",
                "management.observations.key-values.kernel=all",
                "management.observations.key-values.error=hidden",
                "management.metrics.tags.team=blue",
                "management.metrics.enable.dotcompute.kernel.active=false",
                "management.metrics.distribution.slo.dotcompute.kernel=4ms"
            })
    void cachedMetersEqualThoseOfObservations(String property) {
        List<List<String>> cached = history(false, false, ACTIVE_ON, property);

        assertThat(cached).isEqualTo(history(true, false, ACTIVE_ON, property));
        assertThat(cached.toString()).contains("dotcompute.kernel");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void longTaskTimerFollowsBootsProperty(boolean composite) {
        List<List<String>> on = history(false, composite, ACTIVE_ON);
        List<List<String>> off = history(false, composite, ACTIVE_OFF);

        assertThat(on).isEqualTo(history(true, composite, ACTIVE_ON));
        assertThat(off).isEqualTo(history(true, composite, ACTIVE_OFF));
        assertThat(on.toString()).contains("dotcompute.kernel.active");
        assertThat(off.toString()).contains("dotcompute.kernel").doesNotContain("dotcompute.kernel.active");
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "dotcompute", "dotcompute.kernel"})
    void disabledObservationGivesNoMeters(String name) {
        assertThat(history(false, false, ACTIVE_ON, "management.observations.enable." + name + "=false"))
                .isNotEmpty()
                .allMatch(List::isEmpty);
    }

    /** The meters after each step of one series of launches, removals and late filters. */
    private List<List<String>> history(boolean observed, boolean composite, String... properties) {
        WatchedRegistry simple = new WatchedRegistry();
        MeterRegistry registry = composite ? new CompositeMeterRegistry(simple.time, List.of(simple)) : simple;
        List<List<String>> history = new ArrayList<>();
        Runnable look = () -> history.add(simple.getMeters().stream()
                .map(meter -> meter.getId() + " " + meter.measure())
                .sorted()
                .toList());
        runner.withBean(MeterRegistry.class, () -> registry)
                .withPropertyValues(properties)
                .run(context -> {
                    if (observed) {
                        config(context).observationHandler(any -> true);
                    }
                    Device device = context.getBean(ComputeRuntime.class).device();
                    LaunchListener listener = listener(context);
                    Runnable launches = () -> {
                        Ending slow = listener.started("a");
                        simple.time.add(Duration.ofMillis(3));
                        List<Ending> rest =
                                Stream.of("a", "a", "b").map(listener::started).toList();
                        simple.time.add(Duration.ofMillis(2));
                        look.run();
                        slow.ended(device, null);
                        rest.get(0).ended(Device.jvm(), null);
                        rest.get(1).ended(device, new ArithmeticException());
                        rest.get(2).ended(device, null);
                        look.run();
                    };
                    launches.run();
                    launches.run();

                    Ending acrossRemoval = listener.started("a");
                    registry.clear();
                    acrossRemoval.ended(device, null);
                    launches.run();

                    registry.config().commonTags("late", "yes");
                    launches.run();

                    AtomicBoolean denied = new AtomicBoolean(true);
                    registry.config().meterFilter(MeterFilter.deny(id -> denied.get()));
                    registry.clear();
                    listener.started("a").ended(device, null);
                    denied.set(false);
                    launches.run();
                });
        return history;
    }

    @Test
    void plainWebApplicationLooksUpItsTimerOnce() {
        new WebApplicationContextRunner()
                .withUserConfiguration(Application.class)
                .withBean(MeterRegistry.class, () -> meters)
                .run(context -> {
                    assertThat(lookUpsInThreeLaunches(context)).isOne();
                    assertThat(meters.get("dotcompute.kernel").timer().count()).isEqualTo(3);
                });
    }

    @ParameterizedTest
    @EnumSource
    void extensionAtStartUpSeesEveryLaunch(Extension extension) {
        BeanPostProcessor customizer = new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof ObservationRegistry registry) {
                    extension.add.accept(registry.observationConfig(), seen);
                }
                return bean;
            }
        };
        metered.withInitializer(context -> context.getBeanFactory().addBeanPostProcessor(customizer))
                .run(this::assertThatLaunchesAreObserved);
    }

    @ParameterizedTest
    @EnumSource
    void extensionAddedLaterSeesEveryLaunch(Extension extension) {
        metered.run(context -> {
            assertThat(lookUpsInThreeLaunches(context)).isOne();
            extension.add.accept(config(context), seen);

            assertThatLaunchesAreObserved(context);
            assertThat(meters.get("dotcompute.kernel").timer().count()).isEqualTo(6);
        });
    }

    @Test
    void handlerThatWrapsTheMeterHandlerAsTracingDoesSeesEveryLaunch() {
        ObservationRegistry registry = ObservationRegistry.create();
        @SuppressWarnings("deprecation") // The only constructor in every supported version.
        ObservationHandler<?> wrapped = new DefaultMeterObservationHandler(meters);
        registry.observationConfig().observationHandler(new FirstMatchingCompositeObservationHandler(wrapped) {
            @Override
            public void onStart(Observation.Context context) {
                seen.add(context);
                super.onStart(context);
            }
        });
        Runners.with(DotComputeObservationAutoConfiguration.class)
                .withBean(ObservationRegistry.class, () -> registry)
                .run(this::assertThatLaunchesAreObserved);
    }

    @Test
    void subclassOfTheMeterHandlerSeesEveryLaunch() {
        @SuppressWarnings("deprecation") // The only constructor in every supported version.
        ObservationHandler<?> subclass = new DefaultMeterObservationHandler(meters) {
            @Override
            public void onStart(Observation.Context context) {
                seen.add(context);
                super.onStart(context);
            }
        };
        Runners.with(DotComputeObservationAutoConfiguration.class, Boot.OBSERVATIONS)
                .withBean(ObservationHandler.class, () -> subclass)
                .run(this::assertThatLaunchesAreObserved);
    }

    @Test
    void launchesThatEndOnOtherThreadsAreAllCounted() {
        metered.withPropertyValues(ACTIVE_ON).run(context -> {
            LaunchListener listener = listener(context);
            ExecutorService threads = Executors.newFixedThreadPool(256);
            try {
                Stream.generate(() -> CompletableFuture.supplyAsync(() -> listener.started("a"), threads)
                                .thenAcceptAsync(ending -> ending.ended(Device.jvm(), null), threads))
                        .limit(10_000)
                        .toList()
                        .forEach(CompletableFuture::join);
            } finally {
                threads.shutdown();
            }

            assertThat(meters.get("dotcompute.kernel").timer().count()).isEqualTo(10_000);
            assertThat(meters.get("dotcompute.kernel.active").longTaskTimer().activeTasks())
                    .isZero();
        });
    }

    private void assertThatLaunchesAreObserved(ApplicationContext context) {
        Observation request = Observation.createNotStarted("request", context.getBean(ObservationRegistry.class));
        long before = timedLaunches();

        request.observe(() -> lookUpsInThreeLaunches(context));

        assertThat(timedLaunches()).isEqualTo(before + 3);
        assertThat(seen)
                .filteredOn(launch -> "Runners.squares".equals(launch.getContextualName()))
                .hasSize(3)
                .allSatisfy(launch -> assertThat(launch.getParentObservation()).isSameAs(request));
    }

    private long timedLaunches() {
        return meters.find("dotcompute.kernel").timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }

    private int lookUpsInThreeLaunches(ApplicationContext context) {
        meters.lookUps.clear();
        for (int i = 0; i < 3; i++) {
            Runners.squares(context.getBean(ComputeRuntime.class), 4);
        }
        return (int) meters.lookUps.stream().filter("dotcompute.kernel"::equals).count();
    }

    private static LaunchListener listener(ApplicationContext context) {
        return context.getBean(ListenerFactory.class).listenerFor("left");
    }

    private static ObservationConfig config(ApplicationContext context) {
        return context.getBean(ObservationRegistry.class).observationConfig();
    }

    /** Each notes the contexts that it is shown. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Extension {
        HANDLER((config, seen) -> config.observationHandler(seen::add)),
        PREDICATE((config, seen) -> config.observationPredicate((name, context) -> seen.add(context))),
        FILTER((config, seen) -> config.observationFilter(context -> {
            seen.add(context);
            return context;
        })),
        CONVENTION((config, seen) ->
                config.observationConvention((GlobalObservationConvention<Observation.Context>) seen::add));

        final BiConsumer<ObservationConfig, List<Observation.Context>> add;

        Extension(BiConsumer<ObservationConfig, List<Observation.Context>> add) {
            this.add = add;
        }
    }

    /** Notes each look-up of a timer. An observation makes one for every launch. */
    private static final class WatchedRegistry extends SimpleMeterRegistry {
        final List<String> lookUps = new CopyOnWriteArrayList<>();
        final MockClock time = (MockClock) clock;

        WatchedRegistry() {
            super(SimpleConfig.DEFAULT, new MockClock());
        }

        @Override
        public Timer timer(String name, Iterable<Tag> tags) {
            lookUps.add(name);
            return super.timer(name, tags);
        }
    }

    @EnableAutoConfiguration
    static class Application {}
}
