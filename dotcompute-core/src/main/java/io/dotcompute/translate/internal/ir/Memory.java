package io.dotcompute.translate.internal.ir;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.host.HostPath;
import org.jspecify.annotations.Nullable;

/** An array that a kernel can point to. Compared by identity. */
public final class Memory {
    /** The length of an argument, or of the array that fills the launch's shared memory. */
    public static final int SIZED_AT_LAUNCH = -1;

    public enum Space {
        /** An argument. */
        GLOBAL,
        LOCAL,
        PRIVATE,
        /** Global memory that the runtime allocates for one launch, with {@code length} elements for each item. */
        ITEM_SCRATCH,
        /** The same for each work-group. */
        GROUP_SCRATCH
    }

    private final Space space;
    private final ElementType element;
    private int length;
    private final @Nullable HostPath path;
    private final boolean deviceArray;
    private String name;
    private int stride = 1;

    private Memory(
            String name, Space space, ElementType element, int length, @Nullable HostPath path, boolean deviceArray) {
        this.name = name;
        this.space = space;
        this.element = element;
        this.length = length;
        this.path = path;
        this.deviceArray = deviceArray;
    }

    public static Memory argument(HostPath path, ElementType element, boolean deviceArray) {
        return new Memory(path.name(), Space.GLOBAL, element, SIZED_AT_LAUNCH, path, deviceArray);
    }

    public static Memory allocated(String name, Space space, ElementType element, int length) {
        return new Memory(name, space, element, length, null, false);
    }

    /** The scratch array that replaces this one when grid barriers split the kernel into several launches. */
    public Memory inScratch() {
        return allocated(name, space == Space.LOCAL ? Space.GROUP_SCRATCH : Space.ITEM_SCRATCH, element, length);
    }

    public String name() {
        return name;
    }

    public void rename(String variable) {
        name = variable;
    }

    /** For an array that the kernel makes, the primitives in each of its Java elements, which may be records. */
    public int stride() {
        return stride;
    }

    public void setStride(int primitives) {
        stride = primitives;
    }

    public Space space() {
        return space;
    }

    public ElementType element() {
        return element;
    }

    public int length() {
        return length;
    }

    /** For the front end, which learns over several passes how much an array needs. */
    public void setLength(int elements) {
        length = elements;
    }

    public int length(Grid grid) {
        return length == SIZED_AT_LAUNCH ? grid.sharedMemoryBytes() / element.bytes() : length;
    }

    /** Zero if it is sized at launch. */
    public long fixedBytes() {
        return (long) Math.max(length, 0) * element.bytes();
    }

    public boolean isShared() {
        return space == Space.LOCAL && length == SIZED_AT_LAUNCH;
    }

    public boolean isScratch() {
        return space == Space.ITEM_SCRATCH || space == Space.GROUP_SCRATCH;
    }

    /** The elements that a launch must allocate, if this is scratch. */
    public long scratchLength(Grid grid) {
        return length(grid) * (space == Space.ITEM_SCRATCH ? grid.items() : grid.groups());
    }

    public HostPath path() {
        return requireNonNull(path);
    }

    /** Whether Java code sees it as a {@code FloatArray} or another device array type. */
    public boolean isDeviceArray() {
        return deviceArray;
    }

    @Override
    public String toString() {
        return name;
    }
}
