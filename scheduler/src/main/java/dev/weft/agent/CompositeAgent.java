package dev.weft.agent;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Runs several agents as one. Each cycle gives each a step, in order, whatever the others throw. A member that ends
 * leaves, and the composite ends with the last. If a start hook throws, the composite fails and none does any work.
 * Members close in reverse order. A composite runs once, and only its driver calls its methods.
 */
public final class CompositeAgent implements Agent {
    private final Members members = new Members();
    private final String role;

    /** As {@link #CompositeAgent(List)}. */
    public CompositeAgent(Agent... agents) {
        this(List.of(agents));
    }

    /**
     * Of the agents, in the order of the list.
     *
     * @throws IllegalArgumentException if there is no agent, or one is there twice
     */
    public CompositeAgent(List<? extends Agent> agents) {
        if (agents.isEmpty()) {
            throw new IllegalArgumentException("A composite needs at least one agent");
        }
        agents.forEach(members::add);
        role = agents.stream().map(Agent::roleName).collect(Collectors.joining("+"));
    }

    @Override
    public void onStart(AgentControl control) {
        members.joinTo(control);
        members.startAll();
    }

    @Override
    public int doWork() {
        int work = members.step();
        members.endIfEmpty();
        return work;
    }

    @Override
    public void onClose() {
        members.close();
    }

    @Override
    public String roleName() {
        return role;
    }
}
