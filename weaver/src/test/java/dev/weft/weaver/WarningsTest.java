package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** A warning comes when it is true, and only then. */
class WarningsTest extends ProjectSuite {
    @Test
    void aWaitIsWarnedOfWhereALockIsHeldOnEveryPath() throws IOException {
        Project app = weft.dependent("""
                import static dev.weft.fiber.Fiber.pause;
                class A { java.util.concurrent.locks.Lock lock, other; Runnable task = () -> pause();
                    void held() { lock.lock(); try { pause(); } finally { lock.unlock(); } }
                    void tried() { if (lock.tryLock()) try { pause(); } finally { lock.unlock(); } }
                    void spun() { while (!lock.tryLock()) {} pause(); lock.unlock(); }
                    void handler() { lock.lock(); try { toString(); } catch (Error e) { pause(); } finally { lock.unlock(); } }
                    void outer() { lock.lock(); other.lock(); other.unlock(); pause(); lock.unlock(); }
                    void around() { pause(); lock.lock(); try { toString(); } finally { lock.unlock(); } pause(); }
                    void refused() { if (!lock.tryLock()) { pause(); return; } lock.unlock(); }
                    void sometimes(boolean take) { if (take) lock.lock(); pause(); if (take) lock.unlock(); }
                    void released() { try { lock.lock(); try { toString(); } finally { lock.unlock(); } } catch (Error e) { pause(); } }
                    void anyTask() { lock.lock(); task.run(); lock.unlock(); }
                }""");

        assertThat(app.weave().warnings())
                .allMatch(warning -> warning.kind() == Warning.Kind.PINS)
                .extracting(warning -> warning.message()
                        .replace(": a wait here pins its fiber, being under a Lock; unlock before waiting", ""))
                .containsExactly(
                        "A.held(A.java:3)",
                        "A.tried(A.java:4)",
                        "A.spun(A.java:5)",
                        "A.handler(A.java:6)",
                        "A.outer(A.java:7)");
    }

    @Test
    void theJitsLimitIsKeptToTheByte() throws IOException {
        int wovenUnpadded = weave(0).size();

        assertThat(weave(8000 - wovenUnpadded)).isEqualTo(new Outcome(8000, List.of()));
        assertThat(weave(8001 - wovenUnpadded).warnings())
                .extracting(Warning::kind, Warning::message)
                .containsExactly(
                        tuple(
                                Warning.Kind.LIMIT,
                                "A.run(A.java:1): weaving takes this method past the 8000 bytes that the JIT compiles; split the method"));
    }

    @Test
    void aMethodThatWasPastTheJitsLimitAlreadyIsNotWarnedOf() throws IOException {
        assertThat(weave(8000).warnings()).isEmpty();
    }

    private record Outcome(int size, List<Warning> warnings) {}

    /** The size is measured by the place of the last instruction, which is a return. */
    private static Outcome weave(int padding) throws IOException {
        String filler = "n++;".repeat(padding % 2) + "n = n;".repeat(padding / 2 - padding % 2);
        Project app = weft.dependent(
                "class A implements Cloneable { final int one = 1; void run(int n) { %s dev.weft.fiber.Fiber.pause(); } }"
                        .formatted(filler));
        List<Warning> warnings = app.weave().warnings();
        int[] last = {0};
        new ClassReader(Files.readAllBytes(app.file("A"))) {
            @Override
            protected void readBytecodeInstructionOffset(int offset) {
                last[0] = Math.max(last[0], offset);
            }
        }.accept(new ClassNode(), 0);
        return new Outcome(last[0] + 1, warnings);
    }
}
