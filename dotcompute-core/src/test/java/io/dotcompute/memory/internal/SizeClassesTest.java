package io.dotcompute.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SizeClassesTest {
    @Test
    void everyClassWastesLittleAndHasItsOwnIndex() {
        int previous = 0;
        for (long size = 1; size < 1L << 60; size = SizeClasses.roundUp(size) + 1) {
            long capacity = SizeClasses.roundUp(size);
            assertThat(capacity).isBetween(size, size + size / 16).isEqualTo(SizeClasses.roundUp(capacity));
            assertThat(SizeClasses.index(capacity)).isEqualTo(++previous).isLessThan(SizeClasses.COUNT);
        }
    }
}
