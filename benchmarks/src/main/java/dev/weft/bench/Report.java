package dev.weft.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The program behind {@code benchmarks/run report}: puts saved figures into a page, and draws their chart beside it. */
final class Report {
    static final String BEGIN = "<!-- benchmarks/run report writes from here -->";
    static final String END = "<!-- to here -->";

    private Report() {}

    public static void main(String[] args) throws IOException {
        try {
            if (args.length != 2 || !args[1].endsWith(".md")) {
                throw new IllegalArgumentException("Usage: benchmarks/run report FIGURES PAGE.md");
            }
            write(Scoreboard.read(Path.of(args[0])), Path.of(args[1]));
        } catch (IllegalArgumentException | NoSuchFileException e) {
            System.err.println((e instanceof NoSuchFileException ? "There is no file " : "") + e.getMessage());
            System.exit(2);
        }
    }

    static void write(Scoreboard board, Path page) throws IOException {
        String text = Files.readString(page);
        int begin = text.indexOf(BEGIN);
        int end = text.indexOf(END, begin);
        if (begin < 0 || end < 0) {
            throw new IllegalArgumentException(page + " needs the line " + BEGIN + " and after it " + END);
        }
        String chart = page.getFileName().toString().replaceFirst("\\.md$", ".svg");
        Files.writeString(page.resolveSibling(chart), Chart.of(board));
        Files.writeString(
                page,
                text.substring(0, begin) + BEGIN + "\n\n![Weft's ratio to the best peer in each workload](" + chart
                        + ")\n\n" + Tables.of(board) + text.substring(end));
    }
}
