package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.LifecycleMessage;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Strand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * One lasting actor watches and links actors just as they end, and takes some of that back. Each watch or link that
 * stands must give one notice, after the last words of its actor, and no other may give any.
 */
final class Watches implements Activity {
    private record Round(long seed, ReplyTo<Boolean> done) {}

    private record LastWords(ActorRef<?> from) {}

    private final ActorRef<Object> watcher;

    Watches(Site site) {
        watcher = site.system.spawn(new Watcher(site));
    }

    @Override
    public void playRound(SplittableRandom random) {
        watcher.<Boolean>ask(done -> new Round(random.nextLong(), done), Site.FOR_EVER);
    }

    private static final class Watcher extends BasicActor<Object, Void> {
        private final Site site;

        /** The watches that have yet to fire, and the refs of such links. */
        private final Set<Object> awaited = new HashSet<>();

        private final Set<ActorRef<?>> speakers = new HashSet<>();

        Watcher(Site site) {
            this.site = site;
        }

        @Override
        protected Object handleLifecycleMessage(LifecycleMessage notice) {
            return List.of(notice);
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                check(message instanceof Round, "%s came after its round", message);
                Round round = (Round) message;
                play(new SplittableRandom(round.seed()));
                round.done().send(true);
            }
        }

        private void play(SplittableRandom random) throws InterruptedException {
            // Others watch this actor and end, which must leave nothing behind in it.
            List<ActorRef<?>> mortals = new ArrayList<>();
            for (int count = 0; count < 30; count++) {
                mortals.add(site.spawn(new Mortal(self(), random.nextLong()), random));
            }
            for (ActorRef<?> mortal : mortals) {
                tie(mortal, random);
            }
            while (!awaited.isEmpty() || !speakers.isEmpty()) {
                Object message = receive();
                if (message instanceof LastWords words) {
                    speakers.remove(words.from());
                } else if (((List<?>) message).get(0) instanceof ExitMessage exit) {
                    check(awaited.remove(exit.watch() == null ? exit.actor() : exit.watch()), "unwanted: %s", exit);
                    check(!speakers.contains(exit.actor()), "%s overtook its actor's last words", exit);
                }
            }
        }

        private void tie(ActorRef<?> mortal, SplittableRandom random) {
            if (random.nextInt(4) == 0) {
                mortal.kill();
            } else {
                speakers.add(mortal);
                mortal.stop();
            }
            for (int watches = random.nextInt(1, 4); watches > 0; watches--) {
                Object watch = watch(mortal);
                if (random.nextInt(4) == 0) {
                    unwatch(mortal, watch);
                } else {
                    awaited.add(watch);
                }
            }
            link(mortal);
            if (random.nextBoolean()) {
                unlink(mortal);
            } else {
                awaited.add(mortal);
            }
        }
    }

    private static final class Mortal extends BasicActor<Void, Void> {
        private final ActorRef<Object> watcher;
        private final SplittableRandom random;

        Mortal(ActorRef<Object> watcher, long seed) {
            this.watcher = watcher;
            random = new SplittableRandom(seed);
        }

        @Override
        protected Void doRun() {
            watch(watcher);
            try {
                receive();
            } catch (InterruptedException stopped) {
                watcher.send(new LastWords(self()));
            }
            Strand.yieldNow();
            if (random.nextBoolean()) {
                Mishap.strike(random);
            }
            return null;
        }
    }
}
