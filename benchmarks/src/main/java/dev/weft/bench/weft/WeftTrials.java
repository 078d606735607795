package dev.weft.bench.weft;

import dev.weft.actor.ActorSystem;
import dev.weft.bench.work.EchoClients;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;

/** Sets up the workloads on Weft. */
public final class WeftTrials {
    private WeftTrials() {}

    public static Trial prepare(Work work) throws Exception {
        ActorSystem system = Systems.create("benchmark");
        return switch (work) {
            case Work.Rings rings -> new Rings(rings, system);
            case Work.FanIn fanIn -> new FanIn(fanIn, system);
            case Work.Events events -> new Events(events);
            case Work.Pipe pipe -> new Pipe(pipe);
            case Work.Ask ask -> new Ask(ask, system);
            case Work.Calls calls -> new Calls(calls, system);
            case Work.Echo echo -> new EchoClients(echo, WeftEcho.start(system));
            case Work.Remote remote -> throw new IllegalArgumentException("It takes two JVMs to run " + remote);
            case Savina.Counting counting -> new Counting(counting, system);
            case Savina.ForkJoin forkJoin -> new ForkJoin(forkJoin, system);
            case Savina.Big big -> new Big(big, system);
            case Savina.Chameneos chameneos -> new Chameneos(chameneos, system);
            case Savina.Philosophers philosophers -> new Philosophers(philosophers, system);
            case Savina.Bank bank -> new Bank(bank, system);
            case Work.Skynet skynet -> new Skynet(skynet, system);
            case Work.Idle idle -> new Idle(idle, system);
            case Work.Restart restart -> Restart.start(restart, system);
            case Work.Children children -> Children.start(children, system);
            case Work.Fairness fairness -> new Fairness(fairness, system);
        };
    }
}
