package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What a frame saves is what a message hop costs, so the least is pinned down here. */
class EmittedCodeTest {
    private static Project app;

    @BeforeAll
    static void weave(@TempDir Path temp) throws IOException {
        app = Project.weft(temp).dependent("""
                import java.util.List;
                import java.util.concurrent.locks.*;
                class A {
                    A next;
                    int total;
                    private int own(Object argument) { return dev.weft.fiber.Fiber.pause(); }
                    int open(Object argument) { return own(null); }
                    void dead(String text, long number) { own(text + number); }
                    void live(String text, long number) { own(null); System.out.println(text + number); }
                    int constants() { String none = null; int seven = 7; return 3 * own(null) + seven + none.length(); }
                    void localReceiver(A other) { other.open(this); other.total++; }
                    void fieldReceiver() { next.open(this); }
                    void thisOnTheStack() { total = own(null); }
                    int overwritten(int value) { return value + (value = own(null)); }
                    <T> List<T> generic(List<T> items) {
                        own(null);
                        return items;
                    }
                    void handlers() { try { total++; } catch (Error e) {} try { own(null); } catch (Error e) {} }
                    void locking(ReentrantLock lock) { lock.lock(); if (lock.tryLock()) lock.unlock(); }
                    final A peer = null;
                    void finalReceiver() { peer.open(null); }
                    void finalOperand() { peer.equals(own(null)); }
                    void othersFinalReceiver(A other) { other.peer.open(this); }
                    static class B implements java.util.function.Supplier<String> {
                        public String get() { return "" + dev.weft.fiber.Fiber.pause(); }
                    }
                }""");
        app.weave();
    }

    @ParameterizedTest
    @CsvSource({
        "dead, pushSite",
        "live, pushLong pushRef pushSite",
        "constants, pushSite",
        "localReceiver, pushRef pushSite",
        "fieldReceiver, pushRef pushSite",
        "finalReceiver, pushRef pushSite",
        "finalOperand, pushSite",
        "othersFinalReceiver, pushRef pushSite",
        "thisOnTheStack, pushSite",
        "overwritten, pushInt pushSite"
    })
    void savesTheSiteAndOnlyWhatItCannotRebuild(String method, String pushes) throws IOException {
        assertThat(calls(method)).filteredOn(name -> name.startsWith("push")).containsExactly(pushes.split(" "));
    }

    @Test
    void aBridgeSuspendsWithoutSavingAnything() throws IOException {
        MethodNode bridge = app.read("A$B").methods.stream()
                .filter(method -> method.desc.equals("()Ljava/lang/Object;"))
                .findFirst()
                .orElseThrow();

        assertThat(calls(bridge)).containsExactly("enter", "prologue", "virtualCall", "arm", "get", "returned");
    }

    @Test
    void asksAtRunTimeOnlyIfTheTargetIsUncertain() throws IOException {
        assertThat(calls("open")).doesNotContain("virtualCall", "specialCall");
        assertThat(calls("fieldReceiver")).contains("virtualCall");
        assertThat(calls("own")).contains("staticCall");
    }

    @Test
    void touchesOnlyHandlersThatASiteCanThrowTo() throws IOException {
        assertThat(calls("handlers")).containsOnlyOnce("reserve", "caught");
        assertThat(calls("own")).doesNotContain("reserve");
    }

    @Test
    void countsLocksInAMethodThatNeverWaits() throws IOException {
        assertThat(calls("locking")).containsExactly("lock", "hold", "tryLock", "holdIf", "unlock", "release");
    }

    @Test
    void keepsWhatDebuggersRead() throws IOException {
        MethodNode method = app.method("A", "generic");

        assertThat(method.signature).contains("List<TT;>");
        assertThat(method.localVariables).extracting(local -> local.name).containsExactly("this", "items");
        assertThat(method.instructions)
                .filteredOn(LineNumberNode.class::isInstance)
                .extracting(node -> ((LineNumberNode) node).line)
                .containsExactly(16, 17, 16, 16);
    }

    private static List<String> calls(String method) throws IOException {
        return calls(app.method("A", method));
    }

    private static List<String> calls(MethodNode method) {
        List<String> names = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call) {
                names.add(call.name);
            } else if (instruction instanceof InvokeDynamicInsnNode indy) {
                names.add(indy.bsm.getName());
            }
        }
        return names;
    }
}
