package greeter;

import dev.weft.actor.ActorSystem;
import org.springframework.context.Lifecycle;
import org.springframework.stereotype.Component;

/** Spring stops a plain {@code Lifecycle} after the web server, and before it destroys any bean. */
@Component
class Drain implements Lifecycle {
    private final ActorSystem system;

    Drain(ActorSystem system) {
        this.system = system;
    }

    @Override
    public void start() {}

    @Override
    public void stop() {
        system.close();
    }

    @Override
    public boolean isRunning() {
        return !system.isClosed();
    }
}
