/** The typed SSA form of a kernel. Methods and lambdas are inlined, and records split into their fields, so it has no calls and no objects. */
@NullMarked
package io.dotcompute.translate.internal.ir;

import org.jspecify.annotations.NullMarked;
