package io.dotcompute.translate.internal.host;

import java.util.BitSet;

/** An array of records in their {@link RecordLayout}. Elements that a kernel does not store keep their identity. */
public final class PackedRecords extends FlatArray {
    private final RecordLayout layout;

    /** The elements that were null when packed. If they still are, another thread may own them. */
    private final BitSet nulls = new BitSet();

    PackedRecords(Object[] source, String name) {
        super(source, name);
        layout = RecordLayout.of(source.getClass().getComponentType());
    }

    @Override
    public int length() {
        return checkedLength((long) source.length * layout.stride());
    }

    @Override
    public Object pack() {
        int[] flat = new int[length()];
        nulls.clear();
        try {
            for (int i = 0; i < source.length; i++) {
                Object element = source[i];
                flat[i * layout.stride()] = element == null ? RecordLayout.ABSENT : RecordLayout.UNCHANGED;
                if (element != null) {
                    layout.write(element, flat, i * layout.stride() + 1, name);
                } else {
                    nulls.set(i);
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        } catch (BadArgumentException e) {
            throw new IllegalArgumentException("Cannot pass to a kernel: " + e.getMessage(), e);
        }
        return flat;
    }

    @Override
    public void unpack(Object flat) {
        int[] words = (int[]) flat;
        try {
            for (int i = 0; i < source.length; i++) {
                int state = words[i * layout.stride()];
                if (state == RecordLayout.ABSENT ? !nulls.get(i) : state != RecordLayout.UNCHANGED) {
                    source[i] = state == RecordLayout.ABSENT ? null : layout.read(words, i * layout.stride() + 1);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot rebuild an element of '" + name + "'", e);
        }
    }
}
