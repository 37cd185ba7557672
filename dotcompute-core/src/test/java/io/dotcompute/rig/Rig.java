package io.dotcompute.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.event.Event;
import io.dotcompute.event.UserEvent;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.NativeKernel;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;

/** A context on a counted driver, with what a test makes in it. Closing it checks that no native object is left. */
public final class Rig implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    public final FaultyDriver driver;
    public final Context context;
    private final Deque<AutoCloseable> owned = new ArrayDeque<>();

    public Rig() {
        this(openCl());
    }

    public Rig(Device device) {
        this(new FaultyDriver(device), null);
    }

    public Rig(FaultyDriver driver, DeviceFacts facts) {
        this.driver = driver;
        this.context = Context.builder(facts == null ? driver.device() : driver.device(facts))
                .rebuildBackoff(Duration.ofMillis(2), Duration.ofMillis(20))
                .build();
    }

    /** The best OpenCL device, among those that {@code DOTCOMPUTE_TEST_DEVICE} names if that is set. Without one, the test fails. */
    public static Device openCl() {
        return DeviceSelector.auto()
                .name(System.getenv("DOTCOMPUTE_TEST_DEVICE"))
                .fallback(DeviceSelector.Fallback.FAIL)
                .select()
                .device();
    }

    /** What the best OpenCL device says of itself, but with this type. */
    public static DeviceFacts describedAs(DeviceType type) {
        DeviceFacts real = DriverDevice.of(openCl()).facts();
        return new DeviceFacts(
                real.name(),
                real.vendor(),
                real.version(),
                real.driverVersion(),
                type,
                real.limits(),
                real.extensions(),
                real.floatConfig(),
                real.queueFlags(),
                real.computeCapability());
    }

    public static void eventually(Runnable assertion) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .pollInSameThread()
                .atMost(PATIENCE)
                .untilAsserted(assertion::run);
    }

    public <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    public MemoryPoolManager memory(UnaryOperator<MemoryPoolManager.Builder> settings) {
        return own(settings.apply(MemoryPoolManager.builder(context)).build());
    }

    public MemoryPoolManager memory() {
        return memory(settings -> settings);
    }

    public StreamPool queues(UnaryOperator<StreamPool.Builder> settings) {
        return own(settings.apply(StreamPool.builder(context)).build());
    }

    public CommandQueue queue(QueueProperties properties) {
        return own(CommandQueue.create(context, properties));
    }

    public UserEvent gate() {
        UserEvent gate = UserEvent.create(context, "gate");
        own(gate::complete);
        return gate;
    }

    public KernelHandle kernel(String source, String name) {
        return new Handle(ProgramCache.of(context).get(source, "").kernel(name));
    }

    private record Handle(BuiltKernel built) implements KernelHandle, NativeKernel {
        @Override
        public String name() {
            return built.name();
        }

        @Override
        public String fullName() {
            return built.name();
        }

        @Override
        public int maxWorkGroupSize() {
            return (int) built.info().maxWorkGroupSize();
        }

        @Override
        public long localMemoryBytes() {
            return built.info().localMemoryBytes();
        }

        @Override
        public String source() {
            return built.program().source();
        }

        @Override
        public String buildLog() {
            return built.program().buildLog();
        }
    }

    public static ByteBuffer bytes(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES).order(ByteOrder.nativeOrder());
        bytes.asIntBuffer().put(values);
        return bytes;
    }

    public static int[] ints(CommandQueue queue, DeviceBuffer buffer, Event... waits) {
        int[] values = new int[(int) buffer.size() / Integer.BYTES];
        ByteBuffer bytes = bytes(values);
        queue.read(buffer, 0, bytes, waits).await(PATIENCE);
        bytes.asIntBuffer().get(values);
        return values;
    }

    @Override
    public void close() throws Exception {
        driver.heal();
        while (!owned.isEmpty()) {
            owned.pop().close();
        }
        context.close();
        eventually(() -> assertThat(driver.live()).as("native objects left").isEmpty());
    }
}
