package dev.weft.channel.internal;

import dev.weft.channel.Select;
import dev.weft.fiber.internal.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A select goes in rounds. It tries each operation, standing in no line, so that no other strand can perform one for it
 * meanwhile. If none can be done, it joins the lines that they named, with one waiter, which at most one channel claims.
 */
public final class Selection {
    private Selection() {}

    public static <R extends @Nullable Object> R perform(List<? extends Select.Case<? extends R>> cases, boolean fair)
            throws InterruptedException {
        Choice.Timeout<? extends R> timeout = timeoutIn(cases);
        Operation<R> performed;
        try (Attempt attempt = new Attempt()) {
            List<Operation<R>> operations = new ArrayList<>(cases.size());
            for (Select.Case<? extends R> choice : cases) {
                if (choice instanceof Choice.Receive<?, ? extends R> receive) {
                    operations.add(receiving(receive));
                } else if (choice instanceof Choice.Send<?, ? extends R> send) {
                    operations.add(Operation.Sending.of(send, attempt));
                }
            }
            if (fair) {
                shuffle(operations, attempt.task.engine().random());
            }
            performed = performOne(operations, attempt, timeout == null ? Task.NEVER : timeout.nanos(), true);
        }
        return performed != null
                ? performed.finish()
                : Objects.requireNonNull(timeout).handler().apply();
    }

    static <T> @Nullable T receive(Source<T> source, long nanos, boolean interruptible) throws InterruptedException {
        Operation<@Nullable T> only = receiving(new Choice.Receive<T, @Nullable T>(source, message -> message));
        try (Attempt attempt = new Attempt()) {
            return performOne(List.of(only), attempt, nanos, interruptible) == null ? null : only.finish();
        }
    }

    private static <T, R extends @Nullable Object> Operation<R> receiving(Choice.Receive<T, ? extends R> choice) {
        return new Operation.Receiving<>(choice);
    }

    private static <R extends @Nullable Object> Choice.@Nullable Timeout<? extends R> timeoutIn(
            List<? extends Select.Case<? extends R>> cases) {
        if (cases.isEmpty()) {
            throw new IllegalArgumentException("a select with no case would wait for ever");
        }
        Choice.Timeout<? extends R> found = null;
        for (Select.Case<? extends R> choice : cases) {
            if (Objects.requireNonNull(choice, "a case must not be null")
                    instanceof Choice.Timeout<? extends R> timeout) {
                if (found != null) {
                    throw new IllegalArgumentException("a select can have only one timeout");
                }
                found = timeout;
            }
        }
        return found;
    }

    /** The JDK's own takes any generator only from Java 21 on. */
    private static void shuffle(List<?> operations, RandomGenerator random) {
        for (int i = operations.size() - 1; i > 0; i--) {
            Collections.swap(operations, i, random.nextInt(i + 1));
        }
    }

    /** Null if the time is up. With no time at all, it still looks past the messages that come to nothing. */
    private static <R extends @Nullable Object> @Nullable Operation<R> performOne(
            List<Operation<R>> operations, Attempt attempt, long nanos, boolean interruptible)
            throws InterruptedException {
        long deadline = -1;
        while (true) {
            // The clock comes before the look, or a message that came in time could be missed.
            boolean late = deadline >= 0 && attempt.task.hasPassed(deadline);
            attempt.begin(interruptible);
            for (attempt.operation = 0; attempt.operation < operations.size(); attempt.operation++) {
                Operation<R> operation = operations.get(attempt.operation);
                if (operation.tryPerform(attempt)) {
                    return operation;
                }
            }
            if (nanos <= 0 ? !attempt.looksAgain : late) {
                return null;
            }
            if (deadline < 0) {
                deadline = attempt.task.deadlineIn(nanos);
            }
            Stand served = attempt.looksAgain ? null : WaitingSelect.await(attempt, deadline);
            if (served != null && operations.get(served.operation).complete(attempt, served)) {
                return operations.get(served.operation);
            }
        }
    }
}
