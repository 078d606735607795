/**
 * Rewrites methods that may wait so that their frames can be saved and restored.
 *
 * <p>{@link dev.weft.weaver.FolderWeaver} and {@link dev.weft.weaver.Agent} feed class files to a {@code Weaver}, which
 * works in three steps:
 *
 * <ol>
 *   <li>{@code Inference} reads a whole {@code CodeSource} and finds the calls that may wait.
 *   <li>{@code MethodPlanner} turns each method that makes such a call into an immutable {@code MethodPlan}.
 *   <li>{@code MethodEmitter} writes what the plan says.
 * </ol>
 *
 * <p>Types come from the stack map frames that the compiler wrote, and new frames are derived from those, so the weaver
 * never computes a common super class and never loads a class.
 *
 * <p>The agent runs all this in a cold JVM, ahead of the program, where linking a lambda costs as much as loading two
 * classes. So the code that every class passes through has loops in place of streams.
 */
package dev.weft.weaver;
