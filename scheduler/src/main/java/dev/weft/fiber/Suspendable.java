package dev.weft.fiber;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method, or every method of a type, as one that may wait.
 *
 * <p>The weaver infers this from what a method calls, so the mark is needed only where it cannot see the code that
 * waits: on an abstract method that is implemented in another module, or on a method that calls a function handed in
 * from another module. A method's mark also covers its lambdas and method references.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Suspendable {}
