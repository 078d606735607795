package dev.weft.agent;

import java.util.Objects;

/**
 * A {@link CompositeAgent} that any strand may add to and remove from, before and while it runs. The members' hooks run
 * on the driver's strand. A member that fails leaves alone, and the composite goes on when it is empty.
 */
public final class DynamicCompositeAgent implements Agent {
    private final Members members = new Members();
    private final String role;

    public DynamicCompositeAgent(String roleName) {
        role = Objects.requireNonNull(roleName, "roleName");
    }

    /**
     * Has the agent started in the next cycle, and does not wait for that.
     *
     * @throws IllegalArgumentException if it is a member already
     * @throws IllegalStateException if this composite has ended
     */
    public AgentControl add(Agent agent) {
        return members.add(agent);
    }

    /**
     * {@linkplain AgentControl#end() Ends} a member, and does not wait for that.
     *
     * @return false if it is no member, or is ending already
     */
    public boolean remove(Agent agent) {
        return members.remove(agent);
    }

    @Override
    public void onStart(AgentControl control) {
        members.joinTo(control);
    }

    @Override
    public int doWork() {
        return members.step();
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
