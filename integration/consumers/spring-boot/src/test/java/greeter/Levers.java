package greeter;

import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.supervision.Supervisor;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

/**
 * What the tests add to the packaged service: beans that wait or fail for guests of certain names. The tests release them
 * through standard input, which still works when the web server has stopped.
 */
@Configuration
class Levers {
    private static final Logger LOG = LoggerFactory.getLogger(Levers.class);

    private final Channel<String> forPhrases = Channels.newChannel(-1);
    private final Channel<String> forBook = Channels.newChannel(-1);

    @Bean
    @Primary
    Phrases heldPhrases() {
        return new Phrases() {
            private volatile boolean holdWarmUp;

            @Override
            void warmUp() throws InterruptedException {
                if (holdWarmUp) {
                    holdWarmUp = false;
                    hold("the warm-up", forPhrases);
                }
            }

            @Override
            String greeting(String name) throws InterruptedException {
                if (name.equals("slow")) {
                    hold("a greeting", forPhrases);
                } else if (name.startsWith("crash")) {
                    holdWarmUp = name.equals("crash-and-linger");
                    throw new IllegalStateException("no phrase for this guest");
                }
                return super.greeting(name);
            }
        };
    }

    /** It has the name of the bean that it replaces, so that only one book is closed. */
    @Bean
    GuestBook guestBook() {
        return new GuestBook() {
            @Override
            void sign(String name) throws InterruptedException {
                if (name.equals("illegible")) {
                    hold("the book", forBook);
                }
                super.sign(name);
            }
        };
    }

    @Bean
    ApplicationRunner obey(Supervisor root) {
        return args -> {
            LOG.info("The levers are ready");
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            Thread reader = new Thread(() -> {
                in.lines().forEach(line -> {
                    switch (line) {
                        case "release phrases" -> forPhrases.trySend(line);
                        case "release book" -> forBook.trySend(line);
                        case "stop root" -> root.ref().stop();
                        default -> throw new IllegalArgumentException(line);
                    }
                });
                Runtime.getRuntime().halt(1); // the test's JVM is gone
            });
            reader.setDaemon(true);
            reader.start();
        };
    }

    private static void hold(String what, Channel<String> releases) throws InterruptedException {
        LOG.info("Holding {}", what);
        releases.receive();
    }
}
