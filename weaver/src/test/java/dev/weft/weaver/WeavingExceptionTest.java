package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.junit.jupiter.api.Test;

class WeavingExceptionTest {
    @Test
    void aFailureOfTheFileSystemIsPutInWords() {
        assertThat(causedBy(new AccessDeniedException("A.class.weaving")))
                .hasMessage("A.class: cannot be written: permission is denied for A.class.weaving");
        assertThat(causedBy(new UncheckedIOException(new NoSuchFileException("classes"))))
                .hasMessage("A.class: cannot be written: classes does not exist");
        assertThat(causedBy(new IOException("No space left on device")))
                .hasMessage("A.class: cannot be written: No space left on device");
    }

    private static WeavingException causedBy(Exception failure) {
        return WeavingException.ofFileSystem("A.class", "cannot be written", failure);
    }
}
