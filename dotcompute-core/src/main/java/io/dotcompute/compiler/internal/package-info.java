/** Programs, includes and typed proxies. Not for users. */
@NullMarked
package io.dotcompute.compiler.internal;

import org.jspecify.annotations.NullMarked;
