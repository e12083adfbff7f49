// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.rvcrypto.graal.runtime.loader.linux.FunctionShape.*;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.rvcrypto.graal.runtime.loader.linux.ElfFile;
import org.rvcrypto.graal.runtime.loader.linux.FunctionShape;
import org.rvcrypto.graal.runtime.loader.linux.InstallerRepair;
import org.rvcrypto.graal.test.support.TestTools;

/** The repair overwrites code, so it must know an unimplemented function from any other. */
public class FunctionShapeTest {
    private static final String PROLOGUE = "addi sp, sp, -16; sd ra, 8(sp); lla a0, other; li a1, 108; ";

    @Test
    public void aLastCallOfTheReportIsUnimplemented() throws Exception {
        assertShape(UNIMPLEMENTED, PROLOGUE + "jal report", PROLOGUE + "call report", "tail report", ".option norvc; " + PROLOGUE + "jal report");
    }

    @Test
    public void straightCodeThatReturnsIsEmpty() throws Exception {
        assertShape(EMPTY, "li a0, 0; ret", ".option norvc; li a0, 0; ret");
    }

    @Test
    public void anythingElseIsUnknown() throws Exception {
        assertShape(UNKNOWN, PROLOGUE + "jal other", PROLOGUE + "call other", "jal other; jal report", "jal report; ret", "nop", "",
                "beqz a0, 1f; nop; 1: jal report", "bltu a0, a1, 1f; nop; 1: jal report", "c.j 1f; 1: jal report", "jalr a1; jal report", "jr a1",
                "1: auipc t1, %pcrel_hi(report); jalr ra, %pcrel_lo(1b)(t2)", "bnez a0, 1f; ret; 1: ret", ".2byte 0x00ef");
    }

    @Test
    public void thisJdksInstallerIsRecognised() throws Exception {
        String report = "_Z20report_unimplementedPKci";
        Path libjvm = TestTools.targetJdk().resolve("lib/server/libjvm.so");
        long address = Library.find(libjvm, List.of(report)).get(report).address();
        for (String name : InstallerRepair.FUNCTIONS) {
            ElfFile.Symbol function = Library.find(libjvm, List.of(name)).get(name);
            assertNotEquals(name, UNKNOWN, FunctionShape.of(function, address));
            assertNotEquals(name, UNIMPLEMENTED, FunctionShape.of(function, address + 2));
        }
    }

    /** The report lies before the function and then behind it, far enough to use all the bits of an offset. */
    private static void assertShape(FunctionShape shape, String... bodies) throws Exception {
        for (String body : bodies) {
            Map<String, String> functions = new LinkedHashMap<>();
            functions.put("report", "ret");
            functions.put("other", "ret; .skip 0x9a5b0");
            functions.put("subject", ".option push; .option norelax; " + body + "; .option pop");
            for (Map<String, String> order : List.of(functions, ((LinkedHashMap<String, String>) functions).reversed())) {
                Map<String, ElfFile.Symbol> symbols = Library.find(Library.of(order), order.keySet());
                assertEquals(body, shape, FunctionShape.of(symbols.get("subject"), symbols.get("report").address()));
            }
        }
    }
}
