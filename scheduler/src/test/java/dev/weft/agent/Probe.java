package dev.weft.agent;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** An agent that notes what is done to it. */
class Probe implements Agent {
    final List<String> hooks;
    final AtomicInteger steps = new AtomicInteger();
    volatile AgentControl control;
    volatile Thread thread;
    volatile Exception startError;
    volatile Exception closeError;
    volatile Callable<Integer> work = () -> 0;

    private final String role;

    Probe(String role) {
        this(role, new CopyOnWriteArrayList<>());
    }

    Probe(String role, List<String> hooks) {
        this.role = role;
        this.hooks = hooks;
    }

    @Override
    public void onStart(AgentControl given) throws Exception {
        thread = Thread.currentThread();
        control = given;
        hooks.add("start " + role);
        if (startError != null) {
            throw startError;
        }
    }

    @Override
    public int doWork() throws Exception {
        steps.incrementAndGet();
        return work.call();
    }

    @Override
    public void onClose() throws Exception {
        hooks.add("close " + role + (Thread.currentThread().isInterrupted() ? ", interrupted" : ""));
        if (closeError != null) {
            throw closeError;
        }
    }

    @Override
    public String roleName() {
        return role;
    }
}
