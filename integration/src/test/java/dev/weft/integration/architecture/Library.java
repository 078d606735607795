package dev.weft.integration.architecture;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The modules that users depend on, and which of them each is built on. */
enum Library {
    WEAVER,
    SCHEDULER,
    MAILBOX(SCHEDULER),
    RUNTIME(MAILBOX),
    SUPERVISION(RUNTIME),
    REMOTING(RUNTIME),
    METRICS(RUNTIME),
    CLUSTER(SUPERVISION, REMOTING),
    TESTKIT(REMOTING);

    /** The compiled classes of them all. */
    static final JavaClasses CLASSES = ArchConfiguration.withThreadLocalScope(configuration -> {
        configuration.setResolveMissingDependenciesFromClassPath(false); // reading the JDK would take most of the time
        return new ClassFileImporter()
                .importPaths(Stream.of(values()).map(Library::compiled).toList());
    });

    @SuppressWarnings("ImmutableEnumChecker") // an unmodifiable list
    private final List<Library> bases;

    Library(Library... bases) {
        this.bases = List.of(bases);
    }

    String folder() {
        return name().toLowerCase(Locale.ROOT);
    }

    String artifact() {
        return "weft-" + folder();
    }

    boolean mayUse(Library other) {
        return other == this || bases.stream().anyMatch(base -> base.mayUse(other));
    }

    boolean holds(JavaClass type) {
        return type.getSource()
                .filter(source -> Path.of(source.getUri()).startsWith(compiled()))
                .isPresent();
    }

    Stream<JavaClass> classes() {
        return CLASSES.stream().filter(this::holds);
    }

    /** What its descriptor exports to everyone. Without one, that is each package that is not named internal. */
    Set<String> exportedPackages() {
        Stream<String> names = Files.exists(compiled().resolve("module-info.class"))
                ? ModuleFinder.of(compiled()).findAll().stream()
                        .flatMap(module -> module.descriptor().exports().stream())
                        .filter(exports -> !exports.isQualified())
                        .map(exports -> exports.source())
                : classes().map(JavaClass::getPackageName).filter(name -> !name.contains(".internal"));
        return names.collect(Collectors.toSet());
    }

    private Path compiled() {
        return Path.of("..", folder(), "target", "classes").toAbsolutePath().normalize();
    }
}
