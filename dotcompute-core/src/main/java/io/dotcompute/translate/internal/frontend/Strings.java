package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.jdk.StringModel;
import java.util.List;
import java.util.Set;

/** Makes and takes apart the {@link StringModel}s that stand for captured strings. */
final class Strings {
    private static final int SOURCE = 2;
    private static final Set<Value.Origin> CAPTURED = Set.of(new Value.Origin(String.class, false));

    private Strings() {}

    /** Its id is 0, and that of a part is not. */
    static Value whole(Translation translation, Value.Row source, Value.ArrayRef chars) {
        return new Value.Instance(
                StringModel.class,
                List.of(
                        new Value.Scalar(translation.graph.constant(Type.LONG, 0)),
                        chars,
                        source,
                        new Value.Scalar(translation.graph.constant(0)),
                        new Value.Scalar(chars.length())),
                CAPTURED);
    }

    static boolean isModel(Value value) {
        return value instanceof Value.Instance object && object.type() == StringModel.class;
    }

    static Value sourceOf(Value.Reference model) {
        return model.parts().get(SOURCE);
    }

    /** The operands of {@link StringModel#text}. */
    static List<Value> textOf(Value.Reference model) {
        return model.parts().subList(SOURCE, model.parts().size());
    }
}
