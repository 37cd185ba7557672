package io.dotcompute.translate.internal.jdk;

/** For the message of an exception: each concatenation is left to the host. */
final class StringBuilderModel {
    private String text = "";

    StringBuilderModel() {}

    StringBuilderModel(int unusedCapacity) {}

    StringBuilderModel(String start) {
        text = start;
    }

    StringBuilderModel append(Object value) {
        text += value;
        return this;
    }

    StringBuilderModel append(String value) {
        text += value;
        return this;
    }

    StringBuilderModel append(boolean value) {
        text += value;
        return this;
    }

    StringBuilderModel append(char value) {
        text += value;
        return this;
    }

    StringBuilderModel append(int value) {
        text += value;
        return this;
    }

    StringBuilderModel append(long value) {
        text += value;
        return this;
    }

    StringBuilderModel append(float value) {
        text += value;
        return this;
    }

    StringBuilderModel append(double value) {
        text += value;
        return this;
    }

    @Override
    public String toString() {
        return text;
    }
}
