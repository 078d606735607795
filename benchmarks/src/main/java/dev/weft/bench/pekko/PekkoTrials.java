package dev.weft.bench.pekko;

import com.typesafe.config.ConfigFactory;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import org.apache.pekko.actor.ActorSystem;

/** Sets up the workloads on Pekko. */
public final class PekkoTrials {
    private static final String QUIET = """
            pekko.loglevel = WARNING
            pekko.coordinated-shutdown.run-by-jvm-shutdown-hook = off
            """;

    private static final String TUNED = """
            pekko.actor.default-dispatcher {
              throughput = 1024
              fork-join-executor { parallelism-min = %1$s, parallelism-max = %1$s }
            }
            pekko.actor.default-mailbox.mailbox-type = org.apache.pekko.dispatch.SingleConsumerOnlyUnboundedMailbox
            """;

    private PekkoTrials() {}

    public static Trial withDefaults(Work work) {
        return prepare(work, system(false, ""));
    }

    public static Trial tuned(Work work) {
        return prepare(work, system(true, ""));
    }

    static ActorSystem system(boolean tuned, String more) {
        String settings = QUIET + (tuned ? TUNED.formatted(Runtime.getRuntime().availableProcessors()) : "") + more;
        return ActorSystem.create("benchmark", ConfigFactory.load(ConfigFactory.parseString(settings)));
    }

    private static Trial prepare(Work work, ActorSystem system) {
        return switch (work) {
            case Work.Rings rings -> new Rings(rings, system);
            case Work.FanIn fanIn -> new FanIn(fanIn, system);
            case Work.Events events -> throw new IllegalArgumentException("Only a ring buffer runs " + events);
            case Work.Pipe pipe -> throw new IllegalArgumentException("Pekko has no channel for " + pipe);
            case Work.Ask ask -> new Ask(ask, system);
            case Work.Echo echo -> throw new IllegalArgumentException("Pekko is no contender in " + echo);
            case Work.Remote remote -> throw new IllegalArgumentException("It takes two JVMs to run " + remote);
            case Savina.Counting counting -> new Counting(counting, system);
            case Savina.ForkJoin forkJoin -> new ForkJoin(forkJoin, system);
            case Savina.Big big -> new Big(big, system);
            case Savina.Chameneos chameneos -> new Chameneos(chameneos, system);
            case Savina.Philosophers philosophers -> new Philosophers(philosophers, system);
            case Savina.Bank bank -> new Bank(bank, system);
            case Work.Skynet skynet -> new Skynet(skynet, system);
            case Work.Idle idle -> new Idle(idle, system);
            case Work.Restart restart -> new Restart(restart, system);
            case Work.Calls calls -> throw new IllegalArgumentException("Only Weft runs " + calls);
            case Work.Children children -> throw new IllegalArgumentException("Only Weft runs " + children);
            case Work.Fairness fairness -> throw new IllegalArgumentException("Only Weft runs " + fairness);
        };
    }
}
