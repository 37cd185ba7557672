package io.dotcompute.translate.internal.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a model's static method that stands for its result's private constructor with the same parameters. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Constructs {}
