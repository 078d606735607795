/**
 * Duty cycles: an {@link dev.weft.agent.Agent}, the drivers that call it over and over, and the
 * {@link dev.weft.agent.IdleStrategy} through which they pause.
 */
@NullMarked
package dev.weft.agent;

import org.jspecify.annotations.NullMarked;
