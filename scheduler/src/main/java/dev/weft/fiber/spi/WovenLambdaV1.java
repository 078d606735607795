package dev.weft.fiber.spi;

/**
 * Marks a lambda whose class does nothing but forward to a woven method. Such a class can be neither woven nor annotated,
 * so the protocol's version is in this name.
 */
public interface WovenLambdaV1 {}
