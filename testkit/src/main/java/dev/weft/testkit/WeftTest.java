package dev.weft.testkit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test of a class a {@link LiveKit} of its own, and closes that. Tests, and the methods that run before and after
 * each, take it or its {@code ActorSystem} as a parameter. A test that times out shows what each actor was doing.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(LiveExtension.class)
public @interface WeftTest {}
