package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program that is a module gets only the parts of the JDK that some module asks for. */
class ModulePathIT {
    private static final String MODULES =
            "(weft-(scheduler|mailbox|runtime|supervision|remoting|cluster)|netty-.*|kryo|objenesis)-[\\d.]+(Final)?\\.jar";

    private static final Map<String, String> BANK = Map.of("module-info", """
            module bank {
                requires dev.weft.cluster;
                requires dev.weft.remoting;
                requires dev.weft.supervision;
                opens bank to dev.weft.remoting;
            }""", "bank/Main", """
            package bank;
            import dev.weft.actor.*;
            import dev.weft.cluster.*;
            public class Main extends BasicActor<Main.Balance, Void> {
                record Balance(ReplyTo<Long> reply) {}
                protected Void doRun() throws InterruptedException {
                    while (true) { receive().reply().send(100L); }
                }
                public static void main(String[] arguments) throws Exception {
                    var vault = SingletonSpec.of("vault", Balance.class, lease -> new Main()).role("host");
                    try (var zooKeeper = EmbeddedZooKeeper.start();
                            var host = ActorSystem.create("host");
                            var guest = ActorSystem.create("guest")) {
                        Cluster.builder(host, "bank", zooKeeper.connectString()).roles("host").singleton(vault).join();
                        Cluster cluster = Cluster.builder(guest, "bank", zooKeeper.connectString()).singleton(vault).join();
                        long balance = cluster.singleton(vault).ask(Balance::new, java.time.Duration.ofSeconds(60));
                        System.out.print("balance " + balance);
                    }
                }
            }""");

    @Test
    void aClusterRunsWithItsJarsDividedAsTheManualSays(@TempDir Path temp) throws Exception {
        Map<Boolean, List<Path>> jars = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .collect(Collectors.partitioningBy(
                        jar -> jar.getFileName().toString().matches(MODULES)));
        String modules = Build.joined(jars.get(true));
        Path bank = Build.of(temp, BANK, "-p", modules).classes();

        Output output = Output.ofJava(
                temp,
                "-cp",
                Build.joined(jars.get(false)),
                "-p",
                bank + File.pathSeparator + modules,
                "-m",
                "bank/bank.Main");

        assertThat(output.assertSuccess().out()).isEqualTo("balance 100");
    }
}
