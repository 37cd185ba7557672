package io.dotcompute.device.internal.selftest;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.SelfTestResult.Outcome;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.DriverPlatform;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.Environment;
import io.dotcompute.driver.internal.JvmDriver;
import io.dotcompute.error.ComputeException;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The self-test of one device. Each part runs once, when it is first asked for. A part that cannot finish, as for lack of
 * memory, throws and runs again the next time. Safe from many threads.
 */
public final class SelfTest {
    private static final Logger LOG = LoggerFactory.getLogger(SelfTest.class);

    /** Earlier GPUs have no tensor cores, or lack these shapes and formats. */
    private static final int FIRST_WITH_TILE_PRODUCT = 8;

    private final Driver driver;
    private final DriverDevice device;
    private final SpareContext spare;
    private final Map<Part, PartResult> results = new ConcurrentHashMap<>();
    private final CompletableFuture<ArithmeticChecks> arithmetic = new CompletableFuture<>();
    private final AtomicBoolean preparing = new AtomicBoolean();
    private final ReentrantLock running = new ReentrantLock();

    public SelfTest(Driver driver, long handle, DriverPlatform platform, DeviceFacts facts) {
        this.driver = driver;
        this.device = new DriverDevice(driver, handle, platform, facts, this);
        this.spare = new SpareContext(driver);
    }

    /** What is known so far. The JVM device has no self-test. */
    public List<PartResult> results() {
        return driver instanceof JvmDriver
                ? List.of()
                : Stream.of(Part.values()).map(this::known).toList();
    }

    /** Runs nothing. */
    public PartResult known(Part part) {
        PartResult result = results.get(part);
        return result != null
                ? result
                : PartResult.withoutRun(part, isClaimed(part) ? Outcome.NOT_RUN : Outcome.UNSUPPORTED);
    }

    private boolean isClaimed(Part part) {
        return !(driver instanceof JvmDriver)
                && switch (part) {
                    case DOUBLE -> device.supportsDouble();
                    case LONG_ATOMICS -> device.supportsLongAtomics();
                    // Ubuntu's PoCL 5.0 ends the process on these kernels.
                    case BARRIERS ->
                        !(device.platform().isPocl() && device.driverVersion().startsWith("5."));
                    case TENSOR_CORES -> device.facts().computeCapability() >= FIRST_WITH_TILE_PRODUCT;
                    case QUEUE_ORDER -> (device.facts().queueFlags() & CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
                    default -> true;
                };
    }

    /** Runs the part in this context, if it has not run. */
    public PartResult result(Part part, DeviceContext in) {
        if (known(part).outcome() == Outcome.NOT_RUN) {
            in.session().borrow(context -> run(part, context));
        }
        return known(part);
    }

    /** As {@link #result(Part, DeviceContext)}, where there is no context yet. */
    public PartResult result(Part part) {
        if (known(part).outcome() == Outcome.NOT_RUN) {
            // The first kernels are written while the driver makes its context.
            Future<?> unused = prepareArithmetic();
            long context = openContext(driver);
            try {
                run(part, context);
            } catch (RuntimeException e) {
                spare.release(context);
                throw e;
            }
            spare.keep(context);
        }
        return known(part);
    }

    /**
     * Why {@code auto} passes over the device, or null. A device that cannot be tested now gets the benefit of the doubt,
     * and is tested before its first kernel.
     */
    public @Nullable PartResult disqualification() {
        try {
            return Stream.of(Part.ARITHMETIC, Part.LONG_LOOPS)
                    .map(this::result)
                    .filter(PartResult::failed)
                    .findFirst()
                    .orElse(null);
        } catch (ComputeException e) {
            LOG.warn("The self-test of {} could not run: {}", device, e.toString());
            return null;
        }
    }

    /** A context for the caller to release: the one that the test has just left, or else a new one. */
    public long openContext(Driver through) {
        long context = through.equals(driver) ? spare.take() : 0;
        return context != 0 ? context : through.createContext(device.platform().handle(), device.handle());
    }

    private void run(Part asked, long context) {
        try {
            // Its holder's waits are bounded.
            running.lockInterruptibly();
        } catch (InterruptedException e) {
            throw Waits.interrupted("the device's self-test");
        }
        try (KernelRunner runner = new KernelRunner(driver, context, device.handle())) {
            for (Part part : Part.values()) {
                if ((part == asked || (part.runsAtStart() && asked.runsAtStart())) && !results.containsKey(part)) {
                    PartResult result = test(part, runner);
                    results.put(part, result);
                    log(result);
                }
            }
        } finally {
            running.unlock();
        }
    }

    private CompletableFuture<ArithmeticChecks> prepareArithmetic() {
        if (preparing.compareAndSet(false, true)) {
            arithmetic.completeAsync(
                    () -> new ArithmeticChecks(device), task -> new Thread(task, "dotcompute-self-test").start());
        }
        return arithmetic;
    }

    private void log(PartResult result) {
        if (result.failed()) {
            LOG.warn("{} {}.", device, result.describeFailure());
        } else if (result.outcome() == Outcome.WORKED_AROUND) {
            LOG.info("The self-test of {} found that {}.", device, result.detail());
        }
    }

    private PartResult test(Part part, KernelRunner runner) {
        long start = System.nanoTime();
        String fault = faultOf(part, Workaround.NONE, runner);
        Workaround cure = fault.isEmpty()
                ? Workaround.NONE
                : Workaround.candidates(part, device.platform().isPocl()).stream()
                        .filter(candidate -> faultOf(part, candidate, runner).isEmpty())
                        .findFirst()
                        .orElse(Workaround.NONE);
        Outcome outcome =
                fault.isEmpty() ? Outcome.PASSED : cure == Workaround.NONE ? Outcome.FAILED : Outcome.WORKED_AROUND;
        return new PartResult(part, outcome, fault, cure, Duration.ofNanos(System.nanoTime() - start));
    }

    /** Empty if the driver got it right. */
    private String faultOf(Part part, Workaround workaround, KernelRunner runner) {
        if (workaround == Workaround.POCL_CBS) {
            Environment.setIfAbsent("POCL_WORK_GROUP_METHOD", "cbs");
        }
        // The macro keeps any cache from answering with the build that failed.
        String options = workaround == Workaround.NONE ? "" : "-D DC_" + workaround + workaround.options();
        Consumer<KernelRunner> check = switch (part) {
            case ARITHMETIC -> prepareArithmetic().join()::basics;
            case FLOAT_EDGES -> prepareArithmetic().join()::floatEdges;
            case LONG_LOOPS -> prepareArithmetic().join()::longLoop;
            case DOUBLE -> on -> ArithmeticChecks.doubles(on, options);
            case ATOMICS, LONG_ATOMICS -> on -> AtomicChecks.run(on, part == Part.LONG_ATOMICS, options);
            case BARRIERS -> on -> BarrierChecks.run(on, options);
            case TENSOR_CORES -> on -> TensorCoreCheck.run(on, OpenClSource.USE_TENSOR_CORES);
            case QUEUE_ORDER -> on -> OrderCheck.run(on, workaround == Workaround.WAIT_FOR_BARRIER);
        };
        try {
            check.accept(runner);
            return "";
        } catch (WrongAnswer e) {
            return requireNonNull(e.getMessage());
        }
    }
}
