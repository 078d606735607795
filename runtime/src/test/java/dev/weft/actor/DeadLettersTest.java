package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;

class DeadLettersTest extends ActorSuite {
    @Test
    void theBacklogAndLaterSendsAreReportedInOrder() throws Exception {
        Script actor = spawn(self -> sendAll(self.self(), 1, 2));
        actor.join();
        actor.ref().send(3);
        assertThat(lost(DeadLetter.Reason.RECIPIENT_DOWN)).containsExactly(1, 2, 3);
        assertThat(deadLetters).extracting(DeadLetter::recipient).allMatch(actor.ref()::equals);
    }

    @Test
    void aListenerThatThrowsHurtsNeitherTheSenderNorOtherListeners() throws Exception {
        List<DeadLetter> later = new CopyOnWriteArrayList<>();
        system.onDeadLetter(letter -> {
            throw boom;
        });
        system.onDeadLetter(later::add);
        run(self -> dead().ref().send("lost"));
        assertThat(later).hasSize(1);
        assertThat(log.records("listener")).extracting(LogRecord::getThrown).containsExactly(boom);
    }

    @Test
    void aListenerCanForwardTheBacklogOfAKilledActor() throws Exception {
        Script collector = spawn(self -> assertThat(self.receive()).isEqualTo("backlog"));
        system.onDeadLetter(letter -> collector.ref().send(letter.message()));
        spawn(self -> {
            self.self().send("backlog");
            self.self().kill();
        });
        collector.join();
    }

    @Test
    void aListenerThatForwardsToADeadActorDoesNotRecurse() throws Exception {
        Script collector = dead();
        system.onDeadLetter(letter -> collector.ref().send("forwarded"));
        run(self -> dead().ref().send("lost"));
        assertThat(deadLetters.size()).isEqualTo(2);
        assertThat(lost(DeadLetter.Reason.RECIPIENT_DOWN)).containsExactly("lost", "forwarded");
    }
}
