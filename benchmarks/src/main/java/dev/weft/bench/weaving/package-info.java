/** What weaving costs. This package is compiled apart, for Java 17, and is left unwoven. */
@NullMarked
package dev.weft.bench.weaving;

import org.jspecify.annotations.NullMarked;
