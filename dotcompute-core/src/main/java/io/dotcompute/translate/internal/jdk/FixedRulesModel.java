package io.dotcompute.translate.internal.jdk;

import java.time.Instant;
import java.time.ZoneOffset;

/** The rules of a {@code ZoneOffset}, which are enough to turn an instant into a date and time. */
final class FixedRulesModel {
    private final ZoneOffset offset;

    private FixedRulesModel(ZoneOffset offset) {
        this.offset = offset;
    }

    @OnReceiver
    static FixedRulesModel getRules(ZoneOffset offset) {
        return new FixedRulesModel(offset);
    }

    ZoneOffset getOffset(Instant unused) {
        return offset;
    }
}
