/** Where a kernel's arguments come from on the host, and how they are laid out for a device. */
@NullMarked
package io.dotcompute.translate.internal.host;

import org.jspecify.annotations.NullMarked;
