package dev.weft.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What inference finds in a woven folder, left there so that whoever uses its jar need not read every class again.
 *
 * <p>The file is named after the checksums of the classes. So it is not found once a class is changed, added or removed,
 * as when jars are merged, and no two modules have a file of the same name. Each of its lines is {@code uses CLASS},
 * {@code body CLASS.SIGNATURE} or {@code call CLASS.SIGNATURE}; the last is a virtual {@link Callee}.
 *
 * @param dependencies one class of each source that is used and reaches Weft
 * @param callees those that the folder makes wait
 */
record Summary(List<String> dependencies, Collection<Callee> callees) {
    static final String FOLDER = "META-INF/weft/";
    static final String SUFFIX = ".waits";

    private static final String USES = "uses ";
    private static final String BODY = "body ";
    private static final String CALL = "call ";

    /** One class file's share of the fingerprint, which is the sum of them all. */
    static long shareOf(String file, long crc32) {
        long mixed = ((long) file.hashCode() << Integer.SIZE | crc32) * 0x9E3779B97F4A7C15L;
        return mixed ^ mixed >>> 29;
    }

    static String pathFor(long fingerprint) {
        return FOLDER + "v" + Spi.VERSION + "-" + Long.toHexString(fingerprint) + SUFFIX;
    }

    static Summary read(byte[] bytes) throws IOException {
        List<String> dependencies = new ArrayList<>();
        List<Callee> callees = new ArrayList<>();
        for (String line : new String(bytes, UTF_8).split("\n", 0)) {
            int dot = line.indexOf('.');
            boolean virtual = line.startsWith(CALL);
            if (dot >= 0 && (virtual || line.startsWith(BODY))) {
                callees.add(new Callee(line.substring(BODY.length(), dot), line.substring(dot + 1), virtual));
            } else if (line.startsWith(USES)) {
                dependencies.add(line.substring(USES.length()));
            } else {
                throw new IOException("not a line of a summary: " + line);
            }
        }
        return new Summary(dependencies, callees);
    }

    byte[] toBytes() {
        return Stream.concat(
                        dependencies.stream().map(USES::concat),
                        callees.stream().map(Summary::lineOf).sorted())
                .collect(Collectors.joining("\n", "", "\n"))
                .getBytes(UTF_8);
    }

    private static String lineOf(Callee callee) {
        return (callee.virtual() ? CALL : BODY) + callee.owner() + "." + callee.signature();
    }
}
