package io.dotcompute.translate.internal.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a model's static method that replaces an instance method of the JDK's. Its first parameter is the receiver. */
@Retention(RetentionPolicy.RUNTIME)
public @interface OnReceiver {}
