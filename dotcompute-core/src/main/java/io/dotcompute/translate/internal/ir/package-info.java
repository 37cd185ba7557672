/** The typed SSA form of a kernel. Helpers are inlined and records and lambdas dissolved, so it has no calls and no objects. */
@NullMarked
package io.dotcompute.translate.internal.ir;

import org.jspecify.annotations.NullMarked;
