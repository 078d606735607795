package dev.weft.maven;

import dev.weft.weaver.FolderWeaver;
import dev.weft.weaver.Report;
import dev.weft.weaver.Warning;
import dev.weft.weaver.WeavingException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** What the two goals share. */
abstract class AbstractWeaveMojo extends AbstractMojo {
    /** Leaves the classes unwoven. */
    @Parameter(property = "weft.skip", defaultValue = "false")
    private boolean skip;

    /** Warns of each call that pins if a fiber waits in it, such as one under a monitor. */
    @Parameter(property = "weft.warnOfPins", defaultValue = "true")
    private boolean warnOfPins;

    final void weave(File classes, List<String> classPath, File originals) throws MojoFailureException {
        if (skip || !classes.isDirectory()) {
            getLog().info(skip ? "Weaving is skipped" : "No classes to weave");
            return;
        }
        List<Path> dependencies = classPath.stream()
                .map(Path::of)
                .filter(entry -> Files.isDirectory(entry) || entry.toString().endsWith(".jar"))
                .toList();
        try {
            Report report = FolderWeaver.weave(classes.toPath(), dependencies, originals.toPath());
            for (Warning warning : report.warnings()) {
                if (warnOfPins || warning.kind() != Warning.Kind.PINS) {
                    getLog().warn(warning.message());
                }
            }
            getLog().info(report.summary());
        } catch (WeavingException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
    }
}
