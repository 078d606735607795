package greeter;

import dev.weft.actor.ActorSystem;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "actors")
class ActorsEndpoint {
    private final ActorSystem system;

    ActorsEndpoint(ActorSystem system) {
        this.system = system;
    }

    @ReadOperation(produces = "text/plain;charset=UTF-8")
    String dump() {
        return system.dump().toString();
    }
}
