package dev.weft.soak;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Sends to the workers of a random tree while they crash and are killed, and while the supervisors between give up and
 * are killed. Every child is permanent, so no message may find its recipient down. One tree lives for the whole run.
 */
final class Trees implements Activity {
    private final Site site;
    private Tree lasting;

    Trees(Site site) {
        this.site = site;
    }

    @Override
    public void playRound(SplittableRandom random) throws Exception {
        if (lasting == null) {
            lasting = new Tree("lasting", random);
        }
        lasting.shake(random);
        Tree passing = new Tree("passing", random);
        passing.shake(random);
        passing.root.ref().stop();
        Site.awaitEnd(passing.root.ref());
    }

    private final class Tree {
        private final List<ChildSpec<Message>> workers = new ArrayList<>();
        private final List<SupervisorSpec> branches = new ArrayList<>();
        private final Supervisor root;

        Tree(String name, SplittableRandom random) {
            root = grow(name, 2, random)
                    .maxRestarts(100_000, Duration.ofMillis(100))
                    .start(site.system);
        }

        private SupervisorSpec grow(String name, int levels, SplittableRandom random) {
            SupervisorSpec spec = Site.oneOf(
                    random,
                    SupervisorSpec.oneForOne(name),
                    SupervisorSpec.oneForAll(name),
                    SupervisorSpec.restForOne(name));
            for (int left = random.nextInt(2, 4); left > 0; left--) {
                // The names recur from tree to tree, since the statistics keep figures for each path.
                String child = name + left;
                if (levels > 0 && random.nextBoolean()) {
                    SupervisorSpec branch =
                            grow(child, levels - 1, random).maxRestarts(random.nextInt(4), Duration.ofMillis(100));
                    branches.add(branch);
                    spec = spec.child(branch);
                } else {
                    spec = spec.child(newWorker(child, random));
                }
            }
            return spec;
        }

        private ChildSpec<Message> newWorker(String name, SplittableRandom random) {
            MailboxConfig mailbox = Site.anyMailbox(random);
            AtomicLong seeds = new AtomicLong(random.nextLong());
            ChildSpec<Message> worker = ChildSpec.<Message>of(
                            name, () -> new Sink(site.books, mailbox, 0.01, seeds.incrementAndGet()))
                    .scheduler(site.anyScheduler(random));
            workers.add(worker);
            return random.nextInt(4) == 0 ? worker.backoff(Duration.ofMillis(1), Duration.ofMillis(4)) : worker;
        }

        void shake(SplittableRandom random) throws InterruptedException {
            Ledger ledger = site.books.open(workers.size(), 200, Set.of(Reason.MAILBOX_FULL, Reason.DISPLACED));
            List<ActorRef<?>> victims = new ArrayList<>();
            branches.forEach(branch -> victims.add(root.supervisor(branch).ref()));
            List<ActorRef<?>> senders = new ArrayList<>();
            for (ChildSpec<Message> worker : workers) {
                victims.add(root.ref(worker));
                Sender sender = new Sender(ledger, senders.size(), root.ref(worker), true, random.nextLong());
                senders.add(site.spawn(sender, random));
            }
            for (int blows = random.nextInt(5); blows > 0; blows--) {
                Thread.sleep(random.nextInt(3));
                victims.get(random.nextInt(victims.size())).kill();
            }
            for (ActorRef<?> sender : senders) {
                Site.awaitEnd(sender);
            }
            site.books.balance(ledger);
        }
    }
}
