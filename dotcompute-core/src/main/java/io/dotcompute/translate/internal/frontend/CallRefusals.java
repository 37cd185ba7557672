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
        return name.equals("<init>")
                ? "make a " + owner.getSimpleName() + " in this way"
                : "call " + owner.getSimpleName() + "." + name;
    }

    static Problem cannotCall(Translation translation, Class<?> owner, String name) {
        String call = describe(owner, name);
        if (owner.getPackageName().equals("java.util.concurrent.atomic")) {
            return translation.refuse(call, "Use Atomics on an element of an array; for a total, use Algorithms");
        }
        if (CharSequence.class.isAssignableFrom(owner)) {
            return translation.refuse("use strings (it would " + call + ")", "Pass the text as a char[] or byte[]");
        }
        return translation.refuse(
                call,
                DeviceArray.class.isAssignableFrom(owner)
                        ? "Use only get, set and length"
                        : Iterable.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner)
                                ? "Copy the data to an array before the launch"
                                : name.equals("random") || RandomGenerator.class.isAssignableFrom(owner)
                                        ? "Make a generator in the item, as in new SplittableRandom(seed + i), or use Philox"
                                        : OWN_HELPER);
    }

    static Problem cannotReadLambda(Translation translation, MethodCode method) {
        return translation.refuse(
                describe(method.owner, method.method.name) + " on a lambda that was made outside it",
                "Make the lambda in the kernel, or give it an interface that extends Serializable");
    }

    static Problem inLibrary(Class<?> owner, String name, Problem inside) {
        return new Problem(inside.at, describe(owner, name) + ", whose code would " + inside.what, OWN_HELPER, true);
    }
}
