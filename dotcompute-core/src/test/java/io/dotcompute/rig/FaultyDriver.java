package io.dotcompute.rig;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.DriverPlatform;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jocl.CL;

/** Stands between the runtime and a real driver: it counts native objects and calls, and injects faults. */
public final class FaultyDriver implements InvocationHandler {
    private static final Set<String> COMMANDS = Set.of("write", "read", "copy", "fill", "launch", "marker", "barrier");

    private final DriverDevice real;
    private final Map<String, Integer> live = new ConcurrentHashMap<>();
    private final Map<String, AtomicLong> callsByName = new ConcurrentHashMap<>();
    private final AtomicLong calls = new AtomicLong();
    private final Set<Long> stalledEvents = ConcurrentHashMap.newKeySet();
    private volatile Function<String, Integer> fault = call -> null;
    private volatile BiConsumer<String, Object[]> alteration = (call, arguments) -> {};
    private volatile Map<String, String> replacedCalls = Map.of();
    private volatile boolean stalling;

    public FaultyDriver(Device device) {
        this.real = DriverDevice.of(device);
    }

    public Device device() {
        return device(real.facts());
    }

    public Device device(DeviceFacts facts) {
        Driver proxy =
                (Driver) Proxy.newProxyInstance(Driver.class.getClassLoader(), new Class<?>[] {Driver.class}, this);
        return new DriverDevice(proxy, real.handle(), real.platform(), facts, real.tests());
    }

    /** A device of an unknown platform, whose self-test goes through this driver. */
    public DriverDevice untestedDevice() {
        DriverPlatform unknown = new DriverPlatform(real.platform().handle(), "Unknown", "", "");
        return new DriverDevice(DriverDevice.of(device()).driver(), real.handle(), unknown, real.facts());
    }

    /** Given a call's name, the rule may change its arguments. */
    public void alter(BiConsumer<String, Object[]> rule) {
        alteration = rule;
    }

    /** Builds every program as if it had other text. */
    public void miscompile(String written, String built) {
        alter((call, arguments) -> {
            if (call.equals("createProgram")) {
                arguments[1] = ((String) arguments[1]).replace(written, built);
            }
        });
    }

    /** Answers one call with another that has the same parameters. */
    public void replaceCall(String name, String other) {
        replacedCalls = Map.of(name, other);
    }

    /** Native objects by kind, without the kinds of which there are none. */
    public Map<String, Integer> live() {
        return new TreeMap<>(live);
    }

    public long calls() {
        return calls.get();
    }

    public List<String> callNames() {
        return callsByName.keySet().stream().sorted().toList();
    }

    public long calls(String name) {
        return callsByName.computeIfAbsent(name, unused -> new AtomicLong()).get();
    }

    /** Given a call's name, the rule gives an error code for it, or null. */
    public void failWhen(Function<String, Integer> rule) {
        fault = rule;
    }

    public void failNext(String name, int times, int code) {
        AtomicInteger left = new AtomicInteger(times);
        failWhen(call -> call.equals(name) && left.getAndDecrement() > 0 ? code : null);
    }

    /** Fails one call of this name, counted from 0 now, and then says that it did. */
    public AtomicBoolean failCall(String name, int number, int code) {
        AtomicBoolean failed = new AtomicBoolean();
        AtomicInteger seen = new AtomicInteger();
        failWhen(
                call -> call.equals(name) && seen.getAndIncrement() == number && !failed.getAndSet(true) ? code : null);
        return failed;
    }

    /** Fails every call until {@link #heal()}. */
    public void loseDevice() {
        failWhen(call -> CL.CL_DEVICE_NOT_AVAILABLE);
    }

    /** Kernels launched from now on seem to run until {@link #heal()}, as does whatever is enqueued after them. */
    public void stall() {
        stalling = true;
    }

    /** Ends the present stall, and starts another at the next call of this name, which it then reports. */
    public void stallFrom(String name, AtomicBoolean reached) {
        failWhen(call -> {
            if (call.equals(name)) {
                stall();
                reached.set(true);
            }
            return null;
        });
        endStall();
    }

    public void heal() {
        fault = call -> null;
        endStall();
    }

    private synchronized void endStall() {
        stalling = false;
        stalledEvents.clear();
    }

    private synchronized void holdIfStalling(Long event) {
        if (stalling) {
            stalledEvents.add(event);
        }
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this, arguments);
        }
        String call = method.getName();
        calls.incrementAndGet();
        callsByName.computeIfAbsent(call, unused -> new AtomicLong()).incrementAndGet();
        Integer code = fault.apply(call);
        // Nobody can do anything about a refused release, so it takes effect and only reports a failure.
        boolean takesEffect = code == null || call.startsWith("release") || call.equals("unmap");
        if (call.equals("setUserEventStatus") && code != null && code == CL.CL_DEVICE_NOT_AVAILABLE) {
            // The real device is alive, and its queues would wait for ever.
            forward(method, arguments);
        }
        Object result = takesEffect ? forward(method, arguments) : null;
        if (code != null) {
            throw new DriverException(call, code);
        }
        return call.equals("eventStatus") && stalledEvents.contains((Long) arguments[0]) ? CL.CL_RUNNING : result;
    }

    private Object forward(Method method, Object[] arguments) throws Throwable {
        Object result;
        try {
            alteration.accept(method.getName(), arguments);
            String other = replacedCalls.get(method.getName());
            Method called = other == null ? method : Driver.class.getMethod(other, method.getParameterTypes());
            result = called.invoke(real.driver(), arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
        String call = method.getName();
        if (COMMANDS.contains(call) && (Long) result != 0) {
            count("Event", 1);
            holdIfStalling((Long) result);
        } else if (call.startsWith("create") || call.startsWith("retain")) {
            count(call.substring("create".length()).replace("User", ""), 1);
        } else if (call.startsWith("release")) {
            count(call.substring("release".length()), -1);
        } else if (call.endsWith("map") && real.type() != DeviceType.JVM) {
            count("Mapping", call.equals("map") ? 1 : -1);
        }
        return result;
    }

    private void count(String kind, int change) {
        live.merge(kind, change, (before, more) -> before + more == 0 ? null : before + more);
    }
}
