package dev.weft.cluster;

/**
 * A change of membership. Every node hears of the same changes in the same order. Immutable. Later versions may add
 * kinds of event.
 */
public sealed interface MemberEvent {
    /** Whom it is about. */
    Member member();

    /** It is a member from now on. */
    record Joined(Member member) implements MemberEvent {}

    /** It has left, or its lease has run out. */
    record Left(Member member) implements MemberEvent {}
}
