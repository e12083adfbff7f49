// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rvcrypto.graal.test.jvm.CheckMain;
import org.rvcrypto.graal.test.jvm.Vm;

/** Each {@link KeyCall} ends as on the host's JDK, and on its kernel. {@link KeyGuests} writes the calls and their outcomes. */
public class KeyChecks {
    static final String FOLDER = "rvcrypto.test.keys";

    public void curves() throws Exception {
        check("curves");
    }

    public void powers() throws Exception {
        check("powers");
    }

    public void macs() throws Exception {
        check("macs");
    }

    public void lattices() throws Exception {
        check("lattices");
    }

    public void wycheproof() throws Exception {
        check("wycheproof");
    }

    /** Returns whether the intrinsic ran. */
    boolean run(KeyCall call, String expected) throws Exception {
        long before = Vm.calls(call.intrinsic());
        assertEquals(call.toString(), expected, call.outcome());
        return Vm.calls(call.intrinsic()) > before;
    }

    static boolean mustRun(KeyCall call, String outcome) {
        return !call.intrinsic().equals(KeyCall.NONE) && !outcome.equals("false") && !outcome.startsWith("threw");
    }

    /** A call's line is followed by that of its outcome. */
    static List<String> lines(String name) throws IOException {
        return Files.readAllLines(Path.of(System.getProperty(FOLDER), name));
    }

    private void check(String name) throws Exception {
        List<String> lines = lines(name);
        Map<String, Integer> onKernels = new TreeMap<>();
        for (int i = 0; i < lines.size(); i += 2) {
            KeyCall call = KeyCall.parse(lines.get(i));
            boolean ran = run(call, lines.get(i + 1));
            assertTrue("no kernel ran for " + call, ran || !mustRun(call, lines.get(i + 1)));
            onKernels.merge(ran ? call.intrinsic() : "the JDK's code", 1, Integer::sum);
        }
        assertFalse(name + " has no calls", lines.isEmpty());
        CheckMain.note(name + ": " + onKernels);
    }
}
