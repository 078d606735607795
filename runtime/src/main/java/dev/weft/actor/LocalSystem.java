package dev.weft.actor;

import dev.weft.actor.internal.BehaviorHost;
import dev.weft.actor.internal.Branch;
import dev.weft.actor.internal.Bundle;
import dev.weft.actor.internal.Chatter;
import dev.weft.actor.internal.ChildSlot;
import dev.weft.actor.internal.Cursor;
import dev.weft.actor.internal.Inbox;
import dev.weft.actor.internal.Inspector;
import dev.weft.actor.internal.IoHost;
import dev.weft.actor.internal.Relay;
import dev.weft.actor.internal.RemoteHost;
import dev.weft.actor.internal.Sampler;
import dev.weft.actor.internal.SocketOwner;
import dev.weft.actor.internal.TreeHost;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.DefaultEngine;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.LogLimit;
import dev.weft.fiber.internal.Task;
import dev.weft.io.internal.Dispatchers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link ActorSystem}. Its live actors are listed by the engines that they run on. */
final class LocalSystem
        implements ActorSystem, TreeHost, BehaviorHost, IoHost, RemoteHost.Source, Inspector.Host, Sampler.Host {
    /** A link or a watch on a new actor. The weaver would take a {@code Consumer} for something that may wait. */
    interface Tie {
        void attachTo(LocalRef<?> spawned);
    }

    private static @Nullable LocalSystem defaultSystem;

    final Engine engine;
    final long killGraceNanos;
    final LogLimit logLimit;
    final Map<String, LocalRef<?>> names = new ConcurrentHashMap<>();

    final Set<Engine> engines = new CopyOnWriteArraySet<>();
    final Ledger ledger = new Ledger();
    final Propagators propagators;
    volatile @Nullable Inspector inspector;

    /** Null while there is no propagator or sampler, which is then all that a send looks at. It may be seen late. */
    @Nullable
    Stamps stamps;

    private final String name;
    private final boolean refuseUnwoven;
    private final DeadLetters deadLetters = new DeadLetters(this);
    private final Dispatchers dispatchers;
    private final Closer closer;

    LocalSystem(Builder settings) {
        name = settings.name;
        refuseUnwoven = settings.refuseUnwoven;
        killGraceNanos = TimeUnit.NANOSECONDS.convert(settings.killGrace);
        engine = (Engine)
                (settings.scheduler != null ? settings.scheduler : Scheduler.forkJoin(name, settings.schedulerConfig));
        engines.add(engine);
        logLimit = new LogLimit(engine);
        dispatchers = new Dispatchers(toString(), engine, settings.ioDispatchers, settings.ioIdle);
        closer = Closer.of(this, settings);
        propagators = new Propagators(toString(), settings.propagators);
        stamps = Stamps.of(this);
    }

    static LocalSystem create(Builder settings) {
        LocalSystem system = new LocalSystem(settings);
        system.engine.note(Deed.SYSTEM, system, null);
        if (!system.propagators.isEmpty() && settings.scheduler == null) {
            system.giveFibersContexts();
        }
        if (settings.jmx && !system.engine.isSimulated()) {
            system.closer.addHook(Management.register(system));
        }
        system.closer.holdJvm();
        return system;
    }

    /** In a simulation the test's own fiber is on this engine too, and is running already. */
    private void giveFibersContexts() {
        engine.fiberContexts = () -> new ActorContext(propagators);
        Task creator = Task.current();
        if (creator.engine() == engine && !(creator instanceof Incarnation<?>)) {
            creator.setMountHook(new ActorContext(propagators));
        }
    }

    static LocalSystem ofCaller() {
        Task caller = Task.current();
        if (caller instanceof Incarnation<?> actor) {
            return actor.ref.system;
        }
        return caller.engine().standIn(ActorSystem.class) instanceof LocalSystem tests ? tests : defaultSystem();
    }

    private static synchronized LocalSystem defaultSystem() {
        if (defaultSystem == null || defaultSystem.isClosing()) {
            defaultSystem = new LocalSystem(ActorSystem.builder("default").scheduler(DefaultEngine.INSTANCE));
        }
        return defaultSystem;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Scheduler scheduler() {
        return engine;
    }

    @Override
    public <M> ActorRef<M> spawn(Actor<M, ?> actor) {
        return spawn(actor, engine, modeOf(actor), null);
    }

    @Override
    public <M> ActorRef<M> spawn(Actor<M, ?> actor, Scheduler scheduler) {
        return spawn(actor, engineFor(Objects.requireNonNull(scheduler, "scheduler")), modeOf(actor), null);
    }

    @Override
    public <M> ActorRef<M> spawnThread(Actor<M, ?> actor) {
        return spawn(Objects.requireNonNull(actor, "the actor must not be null"), engine, Task.Mode.THREAD, null);
    }

    <M> ActorRef<M> spawn(Actor<M, ?> actor, Tie beforeItRuns) {
        return spawn(actor, engine, modeOf(actor), beforeItRuns);
    }

    private <M> ActorRef<M> spawn(Actor<M, ?> actor, Engine on, Task.Mode mode, @Nullable Tie beforeItRuns) {
        LocalRef<M> ref = new LocalRef<>(this, actor);
        Incarnation<M> incarnation = ref.current();
        incarnation.admit(actor, on);
        if (beforeItRuns != null) {
            beforeItRuns.attachTo(ref);
        }
        incarnation.launch(mode);
        return ref;
    }

    private Task.Mode modeOf(Actor<?, ?> actor) {
        return modeOf(actor, ActorClass.of(Objects.requireNonNull(actor, "the actor must not be null")));
    }

    Task.Mode modeOf(Actor<?, ?> actor, ActorClass type) {
        if (type.seen()) {
            return Task.Mode.FIBER;
        }
        if (refuseUnwoven) {
            throw new IllegalStateException(this + " refuses actors that are not woven, such as " + actor
                    + ". Add weft-maven-plugin to the build, or start Java with Weft's agent");
        }
        return Task.Mode.UNWOVEN;
    }

    Engine engineFor(@Nullable Scheduler chosen) {
        if (chosen == null) {
            return engine;
        }
        if (engines.add((Engine) chosen)) {
            engines.removeIf(Engine::isSpent);
            ledger.keepOnly(engines);
        }
        return (Engine) chosen;
    }

    /**
     * Called under the lock of the engine's list, so that closing either refuses an actor or finds it. Trees keep working
     * while they drain, so until they have stopped, supervised actors may start and spawn.
     */
    void checkAdmits(LocalRef<?> ref) {
        if (closer.hasBegun() && (closer.hasStoppedTrees() || !(ref.slot != null || isCallerSupervised()))) {
            throw closed();
        }
    }

    private boolean isCallerSupervised() {
        return Task.current() instanceof Incarnation<?> actor && actor.ref.system == this && actor.ref.slot != null;
    }

    IllegalStateException closed() {
        return new IllegalStateException(this + " is closed, so it starts no more actors");
    }

    List<Incarnation<?>> liveActors() {
        return engines.stream()
                .flatMap(each -> each.tasks().stream())
                .<Incarnation<?>>mapMulti((task, found) -> {
                    if (task instanceof Incarnation<?> actor && actor.ref.system == this) {
                        found.accept(actor);
                    }
                })
                .toList();
    }

    @Override
    @SuppressWarnings("unchecked")
    public <M> Optional<ActorRef<M>> lookup(String name) {
        return Optional.ofNullable((ActorRef<M>) names.get(Objects.requireNonNull(name, "the name must not be null")));
    }

    @Override
    public void onDeadLetter(Consumer<DeadLetter> listener) {
        deadLetters.add(Objects.requireNonNull(listener, "listener"));
    }

    @Override
    public Dump dump() {
        return Survey.of(this);
    }

    @Override
    public Statistics statistics() {
        return Reading.of(this);
    }

    @Override
    public synchronized void addSampler(Sampler sampler, int oneIn) {
        stamps = Stamps.with(this, sampler, oneIn);
    }

    @Override
    public synchronized void removeSampler(Sampler sampler) {
        stamps = Stamps.without(this, sampler);
    }

    /** For a message that the caller sends to an actor of this system. */
    @Nullable
    Stamp stamp() {
        Stamps present = stamps;
        return present == null ? null : present.ofCaller();
    }

    @Override
    public void publish(DeadLetter letter) {
        if (letter.message() instanceof Chatter) {
            return;
        } else if (letter.message() instanceof Bundle bundle) {
            bundle.messages().forEach(each -> publish(new DeadLetter(each, letter.recipient(), letter.reason())));
            return;
        }
        Tally tally = letter.recipient() instanceof LocalRef<?> ref && ref.system == this ? ref.tally() : ledger.rest;
        tally.deadLetters.add(letter.reason(), 1);
        deadLetters.publish(letter);
    }

    @Override
    public <M> Cursor<M> cursorOf(Actor<M, ?> caller) {
        return new MailboxCursor<>(caller, false);
    }

    @Override
    public <M> Relay<M> relayOf(Actor<M, ?> caller) {
        return new LocalRelay<>(caller);
    }

    @Override
    public Object keepAcrossRestarts(Actor<?, ?> caller, Object offered) {
        Slot<?> slot = caller.spawned().ref.slot;
        return slot == null ? offered : slot.keep(offered);
    }

    @Override
    public <M> ChildSlot<M> newSlot(String path, String place, Branch branch) {
        return new Slot<>(this, path, place, branch);
    }

    @Override
    public <M> Inbox<M> inboxOf(Actor<M, ?> caller) {
        Incarnation<M> self = caller.own("do that");
        return note -> Note.send(self, Objects.requireNonNull(note));
    }

    @Override
    public ChildSlot.@Nullable Observer observerOfCaller() {
        return Task.current() instanceof Incarnation<?> actor ? actor.observer() : null;
    }

    @Override
    public Dispatchers dispatchers() {
        return dispatchers;
    }

    @Override
    public SocketOwner ownerAt(ActorRef<?> ref) {
        return LocalRef.of(ref).current().asOwner();
    }

    @Override
    public RemoteHost remoteHost() {
        return new Remoting(this, closer);
    }

    @Override
    public void addTree(ChildSlot<?> root) {
        closer.addTree(root);
    }

    @Override
    public void removeTree(ChildSlot<?> root) {
        closer.removeTree(root);
    }

    @Override
    public void beginClose() {
        closer.begin();
    }

    @Override
    public void reportTo(Inspector given) {
        inspector = given;
    }

    @Override
    public boolean isClosing() {
        return closer.hasBegun();
    }

    @Override
    public boolean isClosed() {
        return closer.hasFinished();
    }

    @Override
    public void close() {
        closer.begin();
        closer.await();
    }

    @Override
    public String toString() {
        return "system " + Log.quote(name);
    }
}
