package greeter;

import static java.time.Duration.ofMinutes;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.metrics.Propagation;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class Actors {
    @Bean
    ActorSystem system() {
        return new Propagation().mdc().addTo(ActorSystem.builder("greeter")).build();
    }

    @Bean
    ChildSpec<String> scribe(GuestBook book) {
        return ChildSpec.of("scribe", () -> new Scribe(book));
    }

    @Bean
    ChildSpec<Greeter.Greet> greeter(Phrases phrases, ChildSpec<String> scribe) {
        return ChildSpec.wired("greeter", tree -> new Greeter(phrases, tree.ref(scribe)));
    }

    @Bean
    Supervisor root(ActorSystem system, ChildSpec<String> scribe, ChildSpec<Greeter.Greet> greeter) {
        return SupervisorSpec.oneForOne("desk")
                .maxRestarts(3, ofMinutes(1))
                .child(scribe)
                .child(greeter)
                .start(system);
    }

    @Bean
    ActorRef<Greeter.Greet> greeterRef(Supervisor root, ChildSpec<Greeter.Greet> greeter) {
        return root.ref(greeter);
    }
}
