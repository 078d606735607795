package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.weft.weaver.FolderWeaver;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Random programs that were compiled and woven together, which is much quicker than one by one.
 *
 * @param programs those that javac could compile
 */
record Batch(List<RandomProgram> programs, Map<String, byte[]> unwoven, Map<String, byte[]> woven) {
    /** javac 25 says this of a local record's component, about once in 10,000 programs. */
    private static final String FALSE_ALARM = "compiler.err.var.might.not.have.been.initialized";

    static Batch of(Path parent, List<RandomProgram> programs) throws IOException {
        Path classes =
                Files.createDirectory(Files.createTempDirectory(parent, "batch").resolve("classes"));
        List<RandomProgram> compiled = compile(programs, classes);
        Map<String, byte[]> unwoven = read(classes);
        FolderWeaver.weave(classes, Build.WEFT_AND_PROBE);
        Batch batch = new Batch(compiled, unwoven, read(classes));
        new Build(classes).delete();
        return batch;
    }

    /** The JVM verifies whatever such a loader defines. */
    ClassLoader newLoader(Predicate<String> leftUnwoven) {
        ClassLoader loader = new ClassLoader(Batch.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = (leftUnwoven.test(name) ? unwoven : woven).get(name);
                if (bytes == null) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
        loader.setDefaultAssertionStatus(true);
        return loader;
    }

    /** Has the JVM verify each class of a program, also those that its run will not load. */
    @SuppressWarnings("ReturnValueIgnored") // Reflecting on a class links it, and runs none of it.
    void verify(RandomProgram program, ClassLoader loader) throws ClassNotFoundException {
        String prefix = "p" + program.seed + ".";
        for (String name : unwoven.keySet()) {
            if (name.startsWith(prefix)) {
                loader.loadClass(name).getDeclaredConstructors();
            }
        }
    }

    /** javac finishes one file before it begins the next, so after a crash it goes on from the file after. */
    private static List<RandomProgram> compile(List<RandomProgram> programs, Path classes) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        String classPath = Build.joined(
                Stream.concat(Build.WEFT_AND_PROBE.stream(), Stream.of(classes)).toList());
        List<String> options = List.of("-g", "-nowarn", "-proc:none", "-cp", classPath, "-d", classes.toString());
        List<Source> left = new ArrayList<>(List.of(new Source("words/Words", Build.resource("Words.java"))));
        programs.forEach(program -> left.add(new Source("p" + program.seed + "/Main", program.source)));
        List<RandomProgram> compiled = new ArrayList<>(programs);
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            while (!left.isEmpty()) {
                DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
                JavacTask task = (JavacTask) javac.getTask(Writer.nullWriter(), files, problems, options, null, left);
                Progress progress = new Progress();
                task.addTaskListener(progress);
                if (task.call()) {
                    break;
                }
                List<Diagnostic<? extends JavaFileObject>> errors = problems.getDiagnostics().stream()
                        .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                        .toList();
                assertThat(errors).allMatch(error -> error.getCode().equals(FALSE_ALARM));
                URI failed = errors.isEmpty()
                        ? progress.file
                        : errors.get(0).getSource().toUri();
                Source culprit = left.stream()
                        .filter(source -> source.toUri().equals(failed))
                        .findFirst()
                        .orElseThrow();
                assertThat(compiled.removeIf(program -> program.source.equals(culprit.text)))
                        .isTrue();
                left.subList(0, left.indexOf(culprit) + 1).clear();
            }
        }
        return compiled;
    }

    private static Map<String, byte[]> read(Path classes) throws IOException {
        Map<String, byte[]> all = new HashMap<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = file.getFileName().toString().replace(".class", "");
                all.put(file.getParent().getFileName() + "." + name, Files.readAllBytes(file));
            }
        }
        return all;
    }

    private static final class Source extends SimpleJavaFileObject {
        final String text;

        Source(String path, String text) {
            super(URI.create("memory:/" + path + ".java"), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private static final class Progress implements TaskListener {
        URI file;

        @Override
        public void started(TaskEvent event) {
            if (event.getSourceFile() != null) {
                file = event.getSourceFile().toUri();
            }
        }
    }
}
