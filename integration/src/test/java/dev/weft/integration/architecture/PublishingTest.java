package dev.weft.integration.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublishingTest {
    @Test
    void theBomManagesEachLibraryAndNothingElse() {
        Pom bom = new Pom("bom");
        assertThat(bom.texts("dependencyManagement//artifactId"))
                .hasSameElementsAs(
                        Stream.of(Library.values()).map(Library::artifact).toList());
        assertThat(bom.texts("parent"))
                .as("a parent, whose versions it would pass on")
                .isEmpty();
    }

    @Test
    void onlyTheLibrariesThePluginAndTheBomAreInstalledOrDeployed() {
        List<String> published = Stream.concat(
                        Stream.of("bom", "weaver/maven-plugin"),
                        Stream.of(Library.values()).map(Library::folder))
                .toList();
        for (String skip : List.of("maven.install.skip", "maven.deploy.skip")) {
            assertThat(new Pom(".").texts("/modules/module"))
                    .filteredOn(module ->
                            !new Pom(module).texts("properties/" + skip).contains("true"))
                    .as("the modules without %s", skip)
                    .hasSameElementsAs(published);
        }
        assertThat(published).noneMatch(module -> new Pom(module).texts("/goal").contains("test-jar"));
    }
}
