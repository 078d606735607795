package dev.weft.metrics;

import static java.time.Duration.ofSeconds;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;

/** Runs the jobs that it is sent, and crashes if one throws. */
class Worker extends BasicActor<Worker.Job, Void> {
    static final Duration PATIENCE = ofSeconds(20);

    interface Job {
        void run(Worker self) throws Exception;
    }

    interface Question<T> {
        T answer(Worker self) throws Exception;
    }

    Worker(String name) {
        super(name, new MailboxConfig(1024, OverflowPolicy.BLOCK));
    }

    static <T> T ask(ActorRef<Job> worker, Question<T> question) {
        return worker.ask((ReplyTo<T> reply) -> job(question, reply), PATIENCE);
    }

    static <T> Job job(Question<T> question, ReplyTo<T> reply) {
        return self -> {
            try {
                reply.send(question.answer(self));
            } catch (Exception | AssertionError failure) {
                reply.fail(failure);
            }
        };
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Job job = receive();
            try {
                job.run(this);
            } catch (InterruptedException stopped) {
                throw stopped;
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        }
    }
}
