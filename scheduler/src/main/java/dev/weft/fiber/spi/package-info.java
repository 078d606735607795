/** What woven code calls. Not for use by hand; {@link dev.weft.fiber.spi.Woven#VERSION} names the protocol. */
package dev.weft.fiber.spi;
