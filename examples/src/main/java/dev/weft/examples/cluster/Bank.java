package dev.weft.examples.cluster;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.weft.actor.ActorSystem;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.EmbeddedZooKeeper;
import dev.weft.examples.Jvm;
import dev.weft.examples.cluster.Account.Receipt;
import dev.weft.examples.cluster.Clerk.Payday;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Starts three {@link Branch}es, each in its own JVM, and pays 10,000 accounts three times. Half way through the second time it
 * kills the branch that has the clerk. It fails unless the work moves, and every account is paid exactly once on each payday.
 */
public final class Bank {
    private final Payroll payroll;
    private final List<String> keys;

    private Bank(Payroll payroll, int accounts) {
        this.payroll = payroll;
        keys = IntStream.range(0, accounts).mapToObj(Integer::toString).toList();
    }

    /** May be given another number of accounts. */
    public static void main(String[] args) throws Exception {
        int accounts = args.length > 0 ? Integer.parseInt(args[0]) : 10_000;
        Path folder = Files.createTempDirectory("weft-bank");
        try (EmbeddedZooKeeper zooKeeper = EmbeddedZooKeeper.start();
                Jvm north = branch("north", zooKeeper, folder);
                Jvm east = branch("east", zooKeeper, folder);
                Jvm west = branch("west", zooKeeper, folder);
                ActorSystem system = ActorSystem.create("payroll")) {
            Map<String, Jvm> branches = new TreeMap<>(Map.of("north", north, "east", east, "west", west));
            for (Jvm branch : branches.values()) {
                branch.expect("joined");
            }
            try (Cluster cluster =
                    Branch.bank(system, zooKeeper.connectString(), folder).join()) {
                Payroll payroll =
                        new Payroll(cluster.entities(Account.spec(folder)), cluster.singleton(Clerk.spec(folder)));
                new Bank(payroll, accounts).run(branches, new Store(folder, Account.TABLE));
            }
            for (Jvm branch : branches.values()) {
                branch.quit();
            }
        } finally {
            delete(folder);
        }
        System.out.println("Every account was paid exactly once on each payday");
    }

    private static Jvm branch(String name, EmbeddedZooKeeper zooKeeper, Path folder) throws IOException {
        return new Jvm(name, Branch.class, name, zooKeeper.connectString(), folder.toString());
    }

    private void run(Map<String, Jvm> branches, Store store) throws Exception {
        Payday first = payroll.nextPayday();
        List<Receipt> before = collect(first, payroll.pay(first, keys), Payroll.WAGE);

        Payday second = payroll.nextPayday();
        String victim = second.branch();
        List<CompletableFuture<Receipt>> pending =
                new ArrayList<>(payroll.pay(second, keys.subList(0, keys.size() / 2)));
        Objects.requireNonNull(branches.remove(victim)).kill();
        System.out.println(
                "Killed " + victim + " half way through a payday. Its lease is " + Branch.LEASE.toSeconds() + " s");
        pending.addAll(payroll.pay(second, keys.subList(keys.size() / 2, keys.size())));
        collect(second, pending, 2 * Payroll.WAGE);

        Payday third = payroll.nextPayday();
        List<Receipt> after = collect(third, payroll.pay(third, keys), 3 * Payroll.WAGE);

        int[] moved = IntStream.range(0, keys.size())
                .filter(i -> !before.get(i).branch().equals(after.get(i).branch()))
                .toArray();
        System.out.println(moved.length + " accounts have moved, and " + (keys.size() - moved.length) + " have stayed");
        writeLate(store, keys.get(moved[0]), before.get(moved[0]));
    }

    private static List<Receipt> collect(Payday payday, List<CompletableFuture<Receipt>> pending, long balance) {
        List<Receipt> receipts = pending.stream().map(CompletableFuture::join).toList();
        for (Receipt receipt : receipts) {
            if (receipt.balance() != balance) {
                throw new IllegalStateException("the balance should be " + balance + " in " + receipt);
            }
        }
        Map<String, Long> counts = receipts.stream().collect(groupingBy(Receipt::branch, TreeMap::new, counting()));
        System.out.println(
                "Payday " + payday.number() + ", from the clerk in " + payday.branch() + ", was paid by " + counts);
        return receipts;
    }

    /** Does what the old owner might have done, had it been paused and not killed. */
    private static void writeLate(Store store, String key, Receipt old) throws Exception {
        try {
            store.save(key, old.token(), new Store.Row(0, 0));
            throw new IllegalStateException("the store took a write from an earlier owner of account " + key);
        } catch (Store.FencedException refused) {
            System.out.println(
                    "The store refuses a late write with " + old.branch() + "'s token: " + refused.getMessage());
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }
}
