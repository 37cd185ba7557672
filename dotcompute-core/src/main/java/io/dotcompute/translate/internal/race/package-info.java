/** The race checker, which runs a launch on one thread and compares each access with the earlier ones to its element. */
@NullMarked
package io.dotcompute.translate.internal.race;

import org.jspecify.annotations.NullMarked;
