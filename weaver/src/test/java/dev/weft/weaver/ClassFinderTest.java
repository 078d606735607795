package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassFinderTest {
    private Path temp;

    @Test
    void theShortCutFindsWhatTheLoaderWould(@TempDir Path folder) throws IOException {
        temp = folder.toRealPath();
        Path named = folderOf("named", "A");
        Path listed = folderOf("listed with a space", "A", "B");
        Path appended = folderOf("appended", "B", "C");
        Path jar = jarNaming("named/");
        String classPath = Project.joined(List.of(temp.resolve("absent"), jar, listed));

        try (URLClassLoader system = loaderOf(jar, listed, appended);
                URLClassLoader other = loaderOf(appended)) {
            ClassFinder finder = new ClassFinder(system, classPath);

            assertThat(finder.find(system, "A")).isEqualTo(urlOf(named.resolve("A.class")));
            for (String name : List.of("A", "B", "C", "D")) {
                assertThat(finder.find(system, name)).isEqualTo(system.getResource(name + ".class"));
                assertThat(finder.find(other, name)).isEqualTo(other.getResource(name + ".class"));
            }
        }
    }

    private Path folderOf(String name, String... classes) throws IOException {
        Path folder = Files.createDirectory(temp.resolve(name));
        for (String className : classes) {
            Files.createFile(folder.resolve(className + ".class"));
        }
        return folder;
    }

    private Path jarNaming(String classPath) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        Path jar = temp.resolve("launcher.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    private static URLClassLoader loaderOf(Path... entries) throws IOException {
        URL[] urls = new URL[entries.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = urlOf(entries[i]);
        }
        return new URLClassLoader(urls, null);
    }

    private static URL urlOf(Path file) throws IOException {
        return file.toFile().toURI().toURL();
    }
}
