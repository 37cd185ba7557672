/** The progress of commands, and the profile of what the device did. */
@NullMarked
package io.dotcompute.event;

import org.jspecify.annotations.NullMarked;
