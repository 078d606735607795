package dev.weft.weaver;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one folder, and one stand-in for Weft that their projects depend on. */
abstract class ProjectSuite {
    @TempDir
    static Path temp;

    static Project weft;

    @BeforeAll
    static void compileWeft() throws IOException {
        weft = Project.weft(temp);
    }
}
