/** A Spring AI vector store on the device. */
@NullMarked
package io.dotcompute.spring.ai;

import org.jspecify.annotations.NullMarked;
