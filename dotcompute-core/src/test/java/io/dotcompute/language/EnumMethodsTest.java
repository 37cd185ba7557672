package io.dotcompute.language;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The methods that every enum has. */
@ParameterizedClass
@EnumSource
record EnumMethodsTest(Backend backend) {
    enum Level {
        LOW,
        MIDDLE {
            @Override
            int weight() {
                return 7;
            }
        },
        HIGH;

        int weight() {
            return name().length();
        }
    }

    @Test
    void constantsAreComparedAndFoundByName() {
        backend.checkOutcomes(5, i -> {
            Level level = Level.values()[i % 3];
            Level named = Level.valueOf(i < 2 ? "MIDDLE" : i == 2 ? "LOW" : i == 3 ? "None" : null);
            return level.compareTo(named) * 100L
                    + named.weight() * 10L
                    + (level.getDeclaringClass() == Level.class ? 1 : 0);
        });
    }
}
