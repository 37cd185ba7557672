/** A pricing service on ordinary objects, and a load test of it from many callers. */
@NullMarked
package io.dotcompute.sample.pricing;

import org.jspecify.annotations.NullMarked;
