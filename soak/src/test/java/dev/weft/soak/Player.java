package dev.weft.soak;

import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Plays one activity's rounds on a thread. */
final class Player {
    final String name;
    final Activity activity;

    private final SplittableRandom random;
    private final ExecutorService thread;
    private volatile long rounds;
    private volatile boolean playing;

    Player(String name, Activity activity, long seed) {
        this.name = name;
        this.activity = activity;
        random = new SplittableRandom(seed + name.hashCode());
        thread = Executors.newSingleThreadExecutor(body -> new Thread(body, "playing " + name));
    }

    /** Plays at least one round. A failure goes to {@code failure}, and then the result never comes. */
    CompletableFuture<Void> playUntil(long nanoTime, CompletableFuture<?> failure) {
        CompletableFuture<Void> rested = new CompletableFuture<>();
        playing = true;
        thread.execute(() -> {
            try {
                do {
                    activity.playRound(random.split());
                    rounds = rounds() + 1;
                } while (System.nanoTime() - nanoTime < 0);
                playing = false;
                rested.complete(null);
            } catch (Throwable thrown) {
                failure.completeExceptionally(new AssertionError(this + " failed", thrown));
            }
        });
        return rested;
    }

    long rounds() {
        return rounds;
    }

    boolean isPlaying() {
        return playing;
    }

    void dismiss() {
        thread.shutdownNow();
    }

    @Override
    public String toString() {
        return "round " + (rounds + 1) + " of " + name;
    }
}
