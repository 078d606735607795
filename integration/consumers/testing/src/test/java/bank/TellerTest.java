package bank;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.LocalActor;
import dev.weft.fiber.Fiber;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Mockito changes a class for good when it is first mocked, so the test without a mock comes first. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TellerTest {
    private static final Logger LOG = Logger.getLogger("dev.weft.fiber");

    private final List<String> pins = new ArrayList<>();

    @Test
    @Order(1)
    void realObjectsSuspend() throws Exception {
        assertEquals("paid 190, on a fiber: true", change(100, new Fees()));
        assertEquals(List.of(), pins);
    }

    @Test
    void aMockGivesItsAnswerAndTheRestStillSuspends() throws Exception {
        Fees fees = mock();
        when(fees.on(100)).thenReturn(7);

        assertEquals("paid 193, on a fiber: true", change(100, fees));
        assertEquals(List.of(), pins);
        assertCalledOnce(fees);
    }

    @Test
    void aSpySeesOneCallWhoseWaitPins() throws Exception {
        Fees fees = spy(new Fees());

        assertEquals("paid 190, on a fiber: true", change(100, fees));
        assertCalledOnce(fees);
        assertEquals(1, pins.size());
    }

    @Test
    void anAnswerThatWaitsRunsOnceAndPins() throws Exception {
        Fees fees = mock();
        doAnswer(call -> {
                    Fiber.sleep(20);
                    return 7;
                })
                .when(fees)
                .on(100);

        assertEquals("paid 193, on a fiber: true", change(100, fees));
        assertCalledOnce(fees);
        assertEquals(1, pins.size());
    }

    private static void assertCalledOnce(Fees fees) throws InterruptedException {
        verify(fees).on(100);
        verifyNoMoreInteractions(fees);
    }

    private String change(int amount, Fees fees) throws Exception {
        LOG.setFilter(entry -> entry.getMessage().contains(" is pinned at ") && pins.add(entry.getMessage()));
        try (ActorSystem system = ActorSystem.create("bank")) {
            ActorRef<Integer> teller = system.spawn(new Teller(fees));
            teller.send(amount);
            return LocalActor.get(teller);
        }
    }
}
