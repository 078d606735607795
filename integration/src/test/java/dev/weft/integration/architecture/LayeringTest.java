package dev.weft.integration.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LayeringTest {
    private static final String SHIPPED = "dependencies/dependency[not(scope='test' or scope='provided')]";

    @ParameterizedTest
    @EnumSource
    void aModuleUsesOnlyThoseThatItIsBuiltOn(Library library) {
        List<Library> barred = Stream.of(Library.values())
                .filter(other -> !library.mayUse(other))
                .toList();
        noClasses()
                .that(describe("are in " + library, library::holds))
                .should()
                .dependOnClassesThat(describe(
                        "are in " + barred, (JavaClass used) -> barred.stream().anyMatch(other -> other.holds(used))))
                .check(Library.CLASSES);
        assertThat(new Pom(library.folder()).texts(SHIPPED + "/artifactId"))
                .noneMatch(barred.stream().map(Library::artifact).toList()::contains);
    }

    @ParameterizedTest
    @EnumSource(names = {"SCHEDULER", "MAILBOX", "RUNTIME", "SUPERVISION"})
    void aCoreModuleNeedsOnlyTheJdk(Library library) {
        classes()
                .that(describe("are in " + library, library::holds))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.weft..", "java..", "javax.management..", "jdk.jfr..", "org.jspecify..")
                .check(Library.CLASSES);
        assertThat(new Pom(library.folder()).texts(SHIPPED + "/groupId")).allMatch("dev.weft"::equals);
        assertThat(new Pom(".").texts(SHIPPED)).as("what every module inherits").isEmpty();
    }

    /** A name that ends in two dots includes the packages below it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ring..             | channel.. mailbox..
            actor..            | io
            supervision..      | behavior..
            remote.codec..     | remote.protocol.. remote.transport..
            remote.transport.. | remote.protocol.. remote.codec..
            testkit.check..    | testkit testkit.sim.. testkit.net..
            testkit.sim..      | testkit testkit.net..
            testkit.net..      | testkit
            """)
    void aPackageDoesNotUseThoseAboveIt(String lower, String upper) {
        noClasses()
                .that()
                .resideInAPackage("dev.weft." + lower)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Stream.of(upper.split(" "))
                        .map(name -> "dev.weft." + name)
                        .toArray(String[]::new))
                .check(Library.CLASSES);
    }
}
