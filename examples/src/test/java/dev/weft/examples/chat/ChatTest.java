package dev.weft.examples.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.weft.examples.Jvm;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChatTest {
    @AfterEach
    void noProcessIsLeft() {
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void bothClientsRejoinARestartedServer() {
        assertThatNoException().isThrownBy(() -> Chat.main(new String[0]));
    }

    @Test
    void aLineThatNeverComesIsAFailure() throws Exception {
        try (Jvm server = new Jvm("server", Room.class, "0")) {
            server.kill();
            assertThatIllegalStateException()
                    .isThrownBy(() -> server.expect("goodbye"))
                    .withMessage("server did not print 'goodbye'");
        }
    }
}
