/** How fast the testkit simulates. */
@NullMarked
package dev.weft.bench.simulation;

import org.jspecify.annotations.NullMarked;
