// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.cavp;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rvcrypto.graal.test.jvm.CheckMain;
import org.rvcrypto.graal.test.jvm.Vm;

public class CavpChecks {
    static final String FOLDER = "rvcrypto.test.cavp";

    public void everyRowPassesOnTheKernels() throws Exception {
        Map<String, Long> before = new HashMap<>();
        for (String entry : System.getProperty("rvcrypto.kernels").split(",")) {
            before.put(entry.split("=")[0], Vm.calls(entry.split("=")[0]));
        }
        CavpFolder folder = new CavpFolder(Path.of(System.getProperty(FOLDER)));
        folder.inexpressible.forEach((what, rows) -> CheckMain.note(rows + " rows left out of " + what));
        CheckMain.note(folder.passed + " rows passed, " + folder.failures.size() + " failed, "
                + folder.inexpressible.values().stream().mapToInt(Integer::intValue).sum() + " left out");
        assertEquals(List.of(), folder.failures.stream().limit(20).toList());
        for (String intrinsic : folder.intrinsics) {
            assertTrue(intrinsic + " never ran", Vm.calls(intrinsic) > before.getOrDefault(intrinsic, 0L));
        }
    }
}
