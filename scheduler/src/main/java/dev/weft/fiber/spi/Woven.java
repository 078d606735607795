package dev.weft.fiber.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Put by the weaver on every class that it has seen. A signature here is a method's name followed by its descriptor. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Woven {
    /** The version of the protocol in this package. A class woven for any other counts as unwoven. */
    int VERSION = 1;

    int version();

    /** The annotated class. A generator of subclasses may copy annotations, and such a copy must not count. */
    Class<?> type();

    /** The signatures of the methods that take the token in their prologue. */
    String[] methods() default {};

    /**
     * For explaining pins: each method that may wait, as its signature and the lines of those calls, joined by dots. A
     * letter after a line says why the frame cannot be saved there: {@code i} in an initialiser, {@code m} under a monitor,
     * {@code l} inside a lock's own methods, {@code t} an inaccessible type, {@code s} the method's size, {@code c} the
     * class's size, {@code v} the class file's version. A letter that holds for the whole method stands alone, with no lines.
     */
    String[] waits() default {};
}
