package dev.weft.remote.protocol;

import org.jspecify.annotations.Nullable;

/** A session's one attempt to connect, after any backoff. The peer's own dial may open the session first. For the loop. */
record Dial(Session session, Histories histories) implements Runnable, Connection.Caller {
    static final String REPLACED = "another incarnation has its address now";

    @Override
    public void run() {
        long wait = histories.waitBeforeDial(session.peer);
        if (session.isConnecting() && wait > 0) {
            session.node.after(wait, this);
        } else if (session.isConnecting()) {
            session.node.dial(session.peer.address(), this);
        }
    }

    @Override
    public void onReached(NodeId found) {
        if (!session.isConnecting()) {
            return;
        }
        if (found.equals(session.peer)) {
            session.node.after(
                    session.node.settings.handshakeTimeout(),
                    () -> onFailed("it has chosen another connection, which has not come", null));
        } else {
            histories.onReplaced(session.peer);
            session.close(REPLACED, null);
        }
    }

    @Override
    public void onFailed(String reason, @Nullable Throwable cause) {
        if (session.isConnecting()) {
            histories.onDialFailed(session.peer);
            session.close(reason, cause);
        }
    }
}
