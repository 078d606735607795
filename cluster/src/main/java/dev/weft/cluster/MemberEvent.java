package dev.weft.cluster;

/** A change of membership. Every node hears of the same changes in the same order. */
public sealed interface MemberEvent {
    Member member();

    /** It is a member from now on. */
    record Joined(Member member) implements MemberEvent {}

    /** It has left, or its lease has run out. */
    record Left(Member member) implements MemberEvent {}
}
