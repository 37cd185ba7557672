/** The vector store's auto-configurations. Only their names are public. */
@NullMarked
package io.dotcompute.spring.ai.autoconfigure;

import org.jspecify.annotations.NullMarked;
