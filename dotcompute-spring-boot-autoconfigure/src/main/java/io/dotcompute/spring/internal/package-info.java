/** Internal: what the auto-configurations share. It may change in any release. */
@NullMarked
package io.dotcompute.spring.internal;

import org.jspecify.annotations.NullMarked;
