package dev.weft.remote.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The frames that one node wrote in each step of a conversation. As text, a step is a heading and a frame is a line. */
record Recording(Map<String, List<byte[]>> steps) {
    Recording() {
        this(new LinkedHashMap<>());
    }

    static Recording ofVersion(int version) throws IOException {
        Recording recording = new Recording();
        try (InputStream in = Recording.class.getResourceAsStream("/version-" + version + ".frames")) {
            List<byte[]> step = null;
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith("# ")) {
                    step = recording.step(line.substring(2));
                } else {
                    step.add(HexFormat.of().parseHex(line.substring(line.indexOf(' ') + 1)));
                }
            }
        }
        return recording;
    }

    static Frame kindOf(byte[] frame) {
        return Frame.withCode(frame[Integer.BYTES]);
    }

    List<byte[]> step(String name) {
        return steps.computeIfAbsent(name, absent -> new ArrayList<>());
    }

    List<byte[]> frames() {
        return steps.values().stream().flatMap(List::stream).toList();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        steps.forEach((name, frames) -> {
            text.append("# ").append(name).append('\n');
            frames.forEach(
                    frame -> text.append(kindOf(frame) + " " + HexFormat.of().formatHex(frame) + "\n"));
        });
        return text.toString();
    }
}
