package dev.weft.fiber.internal;

import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.StackTrace;

/**
 * An event for the flight recorder. Initialising such a class starts up the recorder's metadata, which takes some 200 ms,
 * so each use stands behind {@link jdk.jfr.FlightRecorder#isInitialized()}.
 */
@Category("Weft")
@StackTrace(false)
public abstract class WeftEvent extends Event {
    protected WeftEvent() {}
}
