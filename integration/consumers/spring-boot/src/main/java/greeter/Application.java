package greeter;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.LocalActor;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class Application {
    /** Spring closes it with the context. */
    @Bean
    ActorSystem actors() {
        return ActorSystem.create("greeter");
    }

    @Bean
    CommandLineRunner greet(ActorSystem actors, Phrases phrases) {
        return args -> {
            ActorRef<String> greeter = actors.spawn(new Greeter(phrases));
            greeter.send("Ada");
            System.out.println(LocalActor.<String>get(greeter));
        };
    }

    public static void main(String[] args) {
        SpringApplication.run(Application.class, args).close();
    }
}
