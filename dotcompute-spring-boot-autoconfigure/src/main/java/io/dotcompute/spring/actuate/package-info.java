/** The auto-configurations of the endpoint, health and meters. */
@NullMarked
package io.dotcompute.spring.actuate;

import org.jspecify.annotations.NullMarked;
