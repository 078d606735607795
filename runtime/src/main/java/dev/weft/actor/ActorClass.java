package dev.weft.actor;

import dev.weft.fiber.internal.Weaving;

/**
 * What the weaver made of a class of actors.
 *
 * @param seen it has processed the class and the one that declares its {@code doRun}, so the actor gets a fiber
 * @param runToken that of {@code doRun}, if it may wait and can save its frame
 * @param hasOwnFilter it overrides {@code filterMessage}
 */
record ActorClass(Class<?> type, boolean seen, int runToken, boolean hasOwnFilter) {
    private static final String RUN = "doRun";
    private static final String DESCRIPTOR = "()Ljava/lang/Object;";

    private static final ClassValue<ActorClass> CLASSES = new ClassValue<>() {
        @Override
        protected ActorClass computeValue(Class<?> type) {
            Class<?> runner = Weaving.declarer(type, RUN, DESCRIPTOR);
            return new ActorClass(
                    type,
                    Weaving.hasSeen(type) && runner != null && Weaving.hasSeen(runner),
                    Weaving.tokenFor(type, RUN, DESCRIPTOR),
                    Weaving.declarer(type, "filterMessage", "(Ljava/lang/Object;)Ljava/lang/Object;") != Actor.class);
        }
    };

    static ActorClass of(Actor<?, ?> actor) {
        return CLASSES.get(actor.getClass());
    }
}
