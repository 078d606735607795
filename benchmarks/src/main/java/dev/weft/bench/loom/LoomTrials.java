package dev.weft.bench.loom;

import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;

/** Sets up the workloads on virtual threads. */
public final class LoomTrials {
    private LoomTrials() {}

    public static Trial onLinkedQueues(Work work) {
        return prepare(work, Queues.LINKED);
    }

    public static Trial onArrayQueues(Work work) {
        return prepare(work, Queues.ARRAY);
    }

    public static Trial onJox(Work.Pipe work) {
        return Pipe.onJox(work);
    }

    private static Trial prepare(Work work, Queues queues) {
        return switch (work) {
            case Work.Rings rings -> new Rings(rings, queues);
            case Work.FanIn fanIn -> new FanIn(fanIn, queues);
            case Work.Events events -> throw new IllegalArgumentException("Only a ring buffer runs " + events);
            case Work.Pipe pipe -> Pipe.on(pipe, queues);
            case Work.Ask ask -> new Ask(ask, queues);
            case Work.Echo echo -> throw new IllegalArgumentException("No queue serves " + echo);
            case Work.Remote remote -> throw new IllegalArgumentException("It takes two JVMs to run " + remote);
            case Savina.Counting counting -> new Counting(counting, queues);
            case Savina.ForkJoin forkJoin -> new ForkJoin(forkJoin, queues);
            case Savina.Big big -> new Big(big, queues);
            case Savina.Chameneos chameneos -> new Chameneos(chameneos, queues);
            case Savina.Philosophers philosophers -> new Philosophers(philosophers, queues);
            case Savina.Bank bank -> new Bank(bank, queues);
            case Work.Skynet skynet -> new Skynet(skynet, queues);
            case Work.Idle idle -> new Idle(idle, queues);
            case Work.Restart restart -> new Restart(restart, queues);
            case Work.Calls calls -> throw new IllegalArgumentException("Only Weft runs " + calls);
            case Work.Children children -> throw new IllegalArgumentException("Only Weft runs " + children);
            case Work.Fairness fairness -> throw new IllegalArgumentException("Only Weft runs " + fairness);
        };
    }
}
