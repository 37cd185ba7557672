/** The policy by which concurrent requests share a batch. Not for use by applications. */
@NullMarked
package io.dotcompute.batch.internal;

import org.jspecify.annotations.NullMarked;
