package dev.weft.integration.architecture;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApiTest {
    private static final Set<String> EXPORTED = Stream.of(Library.values())
            .flatMap(library -> library.exportedPackages().stream())
            .collect(Collectors.toSet());

    @Test
    void noInternalPackageIsExportedToUsers() {
        assertThat(EXPORTED).contains("dev.weft.actor").noneMatch(name -> name.contains(".internal"));
    }

    @ParameterizedTest
    @EnumSource
    void signaturesMentionOnlyExportedPackages(Library library) {
        List<JavaClass> api = library.classes().filter(ApiTest::isApi).toList();
        assertThat(api).isNotEmpty();
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : api) {
            hidden(declaration(type)).forEach(name -> leaks.add(type.getName() + " mentions " + name));
            for (JavaMember member : type.getAllMembers()) {
                if (isVisible(member)) {
                    hidden(signature(member)).forEach(name -> leaks.add(member.getFullName() + " mentions " + name));
                }
            }
        }
        assertThat(leaks).isEmpty();
    }

    private static boolean isApi(JavaClass type) {
        return EXPORTED.contains(type.getPackageName())
                && isVisible(type)
                && type.getEnclosingClass().map(ApiTest::isApi).orElse(true);
    }

    private static boolean isVisible(HasModifiers element) {
        var modifiers = element.getModifiers();
        return (modifiers.contains(PUBLIC) || modifiers.contains(PROTECTED)) && !modifiers.contains(SYNTHETIC);
    }

    private static Stream<JavaType> declaration(JavaClass type) {
        List<JavaType> types = new ArrayList<>(type.getTypeParameters());
        types.addAll(type.getInterfaces());
        type.getSuperclass().ifPresent(types::add);
        return types.stream();
    }

    private static Stream<JavaType> signature(JavaMember member) {
        List<JavaType> types = new ArrayList<>(member.getAllInvolvedRawTypes());
        if (member instanceof JavaCodeUnit code) {
            types.addAll(code.getExceptionTypes());
        }
        return types.stream();
    }

    private static Stream<String> hidden(Stream<JavaType> types) {
        return types.flatMap(type -> type.getAllInvolvedRawTypes().stream())
                .filter(type -> type.getName().startsWith("dev.weft.") && !EXPORTED.contains(type.getPackageName()))
                .map(JavaClass::getName);
    }
}
