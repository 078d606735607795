package dev.weft.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ContextPropagator;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.Dump;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.Statistics;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The snippets of operations.md. */
class OperationsSnippetsTest {
    static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    static class Till extends BasicActor<ReplyTo<String>, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                receive().send(TENANT.get());
            }
        }
    }

    @Test
    void aSystemShowsItselfAndCarriesATenant() {
        ActorSystem.Builder settings =
                ActorSystem.builder("shop").jmx().propagate("tenant", ContextPropagator.of(TENANT));
        try (ActorSystem system = settings.build()) {
            ChildSpec<ReplyTo<String>> till = ChildSpec.of("till", Till::new);
            Supervisor shop = SupervisorSpec.oneForOne("shop").child(till).start(system);
            TENANT.set("acme");
            assertThat(shop.ref(till).<String>ask(reply -> reply, Duration.ofSeconds(30)))
                    .isEqualTo("acme");

            Dump dump = system.dump();
            String page = dump.toString();
            String diagram =
                    dump.filter(actor -> actor.path().startsWith("shop")).toMermaid();

            Statistics figures = system.statistics();
            long backlog = figures.named("shop/till").orElseThrow().queued();
            long dropped = figures.total().deadLetters().get(DeadLetter.Reason.MAILBOX_FULL);

            assertThat(page).contains("\"shop/till\"");
            assertThat(diagram).contains("a0 --> a1");
            assertThat(backlog + dropped).isZero();
        } finally {
            TENANT.remove();
        }
    }
}
