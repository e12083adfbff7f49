// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.*;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Test;
import org.rvcrypto.graal.test.image.program.OddAddresses;
import org.rvcrypto.graal.test.support.TestTools;

/** QEMU traps no misaligned access, so this reads its dump of the registers before each instruction, from the start of the image to its end. */
public class ImageAlignmentTest {
    /** Where QEMU loads the executable, apart from the C library. */
    private static final String EXECUTABLE = "0x555555556000+0x10000000";
    /** Without this offset, QEMU's own heap is at that address in some runs, and the executable goes elsewhere. */
    private static final String GUEST_BASE = "0x100000000000";
    private static final Pattern ACCESS = Pattern.compile("0x(\\w+): +\\w+ +f?[ls]([hwd])u? +\\w+,(-?\\d+)\\((\\w+)\\)");
    private static final int DIGITS = 16;

    private record Access(String text, int bytes, int offset, String base) {
    }

    /** How many accesses of more than a byte ran, and those that were misaligned. */
    record Findings(int accesses, List<String> misaligned) {
    }

    @Test
    public void aBaselineImageIsMisalignedOnlyWhereItsProgramIs() throws Exception {
        Path pipe = TestTools.scratch("qemu").resolve("log");
        TestTools.run("mkfifo", pipe);
        FutureTask<Findings> reader = new FutureTask<>(() -> read(pipe));
        Thread.ofPlatform().daemon().start(reader);
        Images.on("gc").environment("QEMU_LOG", "in_asm,cpu,nochain").environment("QEMU_ONE_INSN_PER_TB", "1").environment("QEMU_DFILTER", EXECUTABLE)
                .environment("QEMU_GUEST_BASE", GUEST_BASE).environment("QEMU_LOG_FILENAME", pipe.toString()).run(OddAddresses.class).assertSuccess();
        Findings findings = reader.get();
        assertTrue("the log shows " + findings.accesses() + " accesses", findings.accesses() > 50_000);
        assertEquals(findings.misaligned().stream().distinct().toList().toString(), 1, findings.misaligned().size());
    }

    static Findings read(Path log) throws IOException {
        Map<Long, Access> known = new HashMap<>();
        List<String> misaligned = new ArrayList<>();
        int accesses = 0;
        Access current = null;
        try (BufferedReader lines = Files.newBufferedReader(log, StandardCharsets.ISO_8859_1)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("0x") && ACCESS.matcher(line) instanceof Matcher access && access.lookingAt()) {
                    known.put(Long.parseLong(access.group(1), 16),
                            new Access(line, 2 << "hwd".indexOf(access.group(2)), Integer.parseInt(access.group(3)), "/" + access.group(4) + " "));
                } else if (line.startsWith(" pc ")) {
                    current = known.get(valueAfter(line, " pc "));
                } else if (current != null && line.contains(current.base())) {
                    accesses++;
                    if ((valueAfter(line, current.base()) + current.offset()) % current.bytes() != 0) {
                        misaligned.add(current.text());
                    }
                    current = null;
                }
            }
        }
        return new Findings(accesses, misaligned);
    }

    private static long valueAfter(String line, String name) {
        return HexFormat.fromHexDigitsToLong(line.substring(line.indexOf(name) + name.length()).stripLeading(), 0, DIGITS);
    }
}
