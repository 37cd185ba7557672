package io.dotcompute.translate.internal.frontend;

import io.dotcompute.kernel.DeviceArray;
import java.util.Map;
import java.util.random.RandomGenerator;

/** The problem and the remedy for a call that cannot be translated. */
final class CallRefusals {
    private static final String OWN_HELPER =
            "Call it before or after the launch, or write a static helper on primitives and arrays";

    private CallRefusals() {}

    private static String describe(Class<?> owner, String name) {
        String type = (owner.isAnonymousClass() ? owner.getSuperclass() : owner).getSimpleName();
        return name.equals("<init>") ? "make a " + type + " in this way" : "call " + type + "." + name;
    }

    static Problem cannotCall(Translation translation, Class<?> owner, String name) {
        String call = describe(owner, name);
        return translation.refuse(call, remedyFor(owner, name));
    }

    private static String remedyFor(Class<?> owner, String name) {
        if (DeviceArray.class.isAssignableFrom(owner)) {
            return "Use only get, set and length";
        }
        if (CharSequence.class.isAssignableFrom(owner)) {
            return "A kernel can read captured text, but not build, parse or match it: do that before or after the launch";
        }
        if (Iterable.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner)) {
            return "Copy the data to an array before the launch";
        }
        if (RandomGenerator.class.isAssignableFrom(owner) && name.matches("ints|longs|doubles")) {
            return "Draw the numbers in a loop, or with IntStream.generate";
        }
        if (name.equals("random") || RandomGenerator.class.isAssignableFrom(owner)) {
            return name.equals("nextGaussian") || name.equals("nextExponential")
                    ? "Use new Random(seed + i).nextGaussian(), or work it out from nextDouble()"
                    : "Make a generator in the item, as in new SplittableRandom(seed + i), or use Philox";
        }
        return switch (owner.getPackageName()) {
            case "java.util.concurrent.atomic" -> "Use Atomics on an element of an array; for a total, use Algorithms";
            case "java.util.stream" -> "Write this pipeline as a loop";
            case "java.math" -> "Use long, and Math.multiplyHigh for a product of 128 bits";
            case "java.time" -> "Read the clock, parse, format and look up a ZoneOffset before or after the launch";
            default -> OWN_HELPER;
        };
    }

    static Problem cannotReadLambda(Translation translation, MethodCode method) {
        return translation.refuse(
                describe(method.owner, method.method.name) + " on a lambda that was made outside it",
                "Make the lambda in the kernel, or give it an interface that extends Serializable");
    }

    static Problem inLibrary(Class<?> owner, String name, Problem inside) {
        String call =
                name.equals("<init>") ? "call this constructor of " + owner.getSimpleName() : describe(owner, name);
        return new Problem(inside.at, call + ", whose code would " + inside.what, OWN_HELPER, true);
    }
}
