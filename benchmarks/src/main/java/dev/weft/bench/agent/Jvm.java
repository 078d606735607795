package dev.weft.bench.agent;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;

/** This JVM, and others like it. */
final class Jvm {
    private Jvm() {}

    static Process launch(Class<?> main, String argument) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xms512m",
                        "-Xmx512m",
                        "-XX:+AlwaysPreTouch",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        argument)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Sleeps, and returns the percentage of one processor that the whole JVM used meanwhile. */
    static double cpuWhileAsleep(Duration time) throws InterruptedException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long began = System.nanoTime();
        long before = system.getProcessCpuTime();
        Thread.sleep(time);
        return 100.0 * (double) (system.getProcessCpuTime() - before) / (double) (System.nanoTime() - began);
    }
}
