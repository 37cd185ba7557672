package io.dotcompute.program.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BuildLogTest {
    @Test
    void linesOfTheExpandedTextBecomeThoseOfTheUsersFiles() {
        String source = "first\n#line 1 \"lib.h\"\none\ntwo\n#line 7 \"main.cl\"\nseven\n";

        assertThat(BuildLog.withUsersLines(
                        "<kernel>:1:2: a\n<kernel>:4:10: b\n<kernel>:6:1: c\nother.cl:4:1: d", source))
                .isEqualTo("source:1:2: a\nlib.h:2:10: b\nmain.cl:7:1: c\nother.cl:4:1: d");
    }
}
