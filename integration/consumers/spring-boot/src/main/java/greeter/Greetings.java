package greeter;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class Greetings {
    private final ActorRef<Greeter.Greet> greeter;
    private final Duration timeout;

    Greetings(ActorRef<Greeter.Greet> greeter, @Value("${greeter.timeout}") Duration timeout) {
        this.greeter = greeter;
        this.timeout = timeout;
    }

    @GetMapping(path = "/greetings/{name}", produces = MediaType.TEXT_PLAIN_VALUE)
    CompletableFuture<String> greet(@PathVariable String name) {
        return greeter.askAsync(reply -> new Greeter.Greet(name, reply), timeout);
    }

    @ExceptionHandler
    ProblemDetail noReply(AskException failure) {
        HttpStatus status = switch (failure.reason()) {
            case MAILBOX_FULL, TARGET_DOWN -> HttpStatus.SERVICE_UNAVAILABLE;
            case TIMEOUT -> HttpStatus.GATEWAY_TIMEOUT;
            default -> HttpStatus.INTERNAL_SERVER_ERROR;
        };
        return ProblemDetail.forStatusAndDetail(status, failure.reason().name());
    }
}
