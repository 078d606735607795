/**
 * Actors, their refs and their system. Begin with {@link dev.weft.actor.BasicActor} and
 * {@link dev.weft.actor.ActorSystem}. They wait as {@link dev.weft.fiber} describes.
 */
@NullMarked
package dev.weft.actor;

import org.jspecify.annotations.NullMarked;
