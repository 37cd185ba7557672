/** Turns the objects that a kernel captures into tables, with a column for each field that it uses. */
@NullMarked
package io.dotcompute.translate.internal.table;

import org.jspecify.annotations.NullMarked;
