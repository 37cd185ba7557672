package io.dotcompute.translate.internal.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a model's static method that gives a closed field, from public methods. It takes the object, if the field has one. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ReadsField {
    /** The field's name. */
    String value();
}
