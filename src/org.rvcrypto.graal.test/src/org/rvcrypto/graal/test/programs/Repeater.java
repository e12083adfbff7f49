// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.programs;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.fail;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The guest's half of {@link ProgramsTest}: repeats a workload until Graal has installed enough methods, and then once more. */
public final class Repeater {
    /** HotSpot writes it, in the guest's working folder. */
    static final String LOG = "installed.log";

    private static final Pattern TOP_TIER = Pattern.compile("Installing (?:osr )?method \\(4\\) (\\S+)");
    private static final int MOST_ROUNDS = 200;
    private static final Duration NAP = Duration.ofSeconds(1);

    private final Workload workload;
    private final int wanted;
    private final Set<String> installed = new HashSet<>();
    private final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private int bytesRead;

    private Repeater(Workload workload, int wanted) {
        this.workload = workload;
        this.wanted = wanted;
    }

    /** The arguments are the workload's name, its folder, its expected output, and the number of methods. */
    public static void main(String[] arguments) throws Exception {
        new Repeater(Workload.named(arguments[0], Path.of(arguments[1])), Integer.parseInt(arguments[3])).repeat(arguments[2]);
    }

    private void repeat(String expected) throws Exception {
        for (int round = 1; round <= MOST_ROUNDS; round++) {
            boolean last = hasEnough();
            System.out.println("round " + round + " starts with " + installed.size() + " methods from Graal");
            assertEquals(expected, workload.run());
            if (last) {
                return;
            }
            sleepWhileCompiling();
        }
        fail("Graal installed too few methods");
    }

    private void sleepWhileCompiling() throws IOException, InterruptedException {
        boolean busy = true;
        while (busy && !hasEnough()) {
            long before = system.getProcessCpuTime();
            Thread.sleep(NAP);
            busy = system.getProcessCpuTime() - before > NAP.toNanos() / 20;
        }
    }

    private boolean hasEnough() throws IOException {
        byte[] log = Files.readAllBytes(Path.of(LOG));
        String fresh = new String(log, bytesRead, log.length - bytesRead, StandardCharsets.ISO_8859_1);
        fresh = fresh.substring(0, fresh.lastIndexOf('\n') + 1);
        bytesRead += fresh.length();
        TOP_TIER.matcher(fresh).results().forEach(match -> installed.add(match.group(1)));
        return installed.size() >= wanted;
    }
}
