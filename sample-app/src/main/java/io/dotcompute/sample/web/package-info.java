/** How the sample admits requests and turns them down. */
@NullMarked
package io.dotcompute.sample.web;

import org.jspecify.annotations.NullMarked;
