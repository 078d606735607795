package dev.weft.weaver;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The running JDK, which is consulted but never searched. */
final class JdkSource implements CodeSource {
    static final CodeSource INSTANCE = new JdkSource();

    private JdkSource() {}

    @Override
    public List<String> classNames() {
        return List.of();
    }

    @Override
    public boolean contains(String className) {
        return JdkModules.holding(className) != null;
    }

    @Override
    public byte[] read(String className) throws IOException {
        Module module = JdkModules.holding(className);
        try (InputStream in = module == null ? null : module.getResourceAsStream(className + ClassFiles.SUFFIX)) {
            if (in == null) {
                throw new IOException("the JDK has no class " + className);
            }
            return in.readAllBytes();
        }
    }
}
