/** The workloads on virtual threads, each with a JDK queue for a mailbox. */
@NullMarked
package dev.weft.bench.loom;

import org.jspecify.annotations.NullMarked;
