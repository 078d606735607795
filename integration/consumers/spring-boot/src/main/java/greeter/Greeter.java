package greeter;

import dev.weft.actor.BasicActor;
import dev.weft.fiber.Strand;

class Greeter extends BasicActor<String, String> {
    private final Phrases phrases;

    Greeter(Phrases phrases) {
        this.phrases = phrases;
    }

    @Override
    protected String doRun() throws InterruptedException {
        return phrases.greeting() + " " + receive() + " on a " + (Strand.current().isFiber() ? "fiber" : "thread");
    }
}
