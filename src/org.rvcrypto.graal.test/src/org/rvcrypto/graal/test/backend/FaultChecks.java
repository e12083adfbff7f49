// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static jdk.graal.compiler.api.directives.GraalDirectives.inCompiledCode;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.rvcrypto.graal.family.array.ArrayRoutines;
import org.rvcrypto.graal.test.jvm.Vm;
import org.rvcrypto.graal.test.jvm.safety.ShrunkFile;

/** Graal's own code gives InternalError for a mapped file that has shrunk, where it calls a kernel too. */
public class FaultChecks {
    private static final ByteBuffer ZEROS = ByteBuffer.allocateDirect(1 << 15);

    public void aShrunkFileInAnInlinedChecksum() throws Throwable {
        Subjects.beforeAndAfter(FaultChecks.class, () -> assertNotEquals(0, jitSum(ZEROS.duplicate())), "jitSum");
        assertFaultsIn("updateBytesCRC32", () -> jitSum(ShrunkFile.map()));
    }

    public void aShrunkFileInMismatch() throws Throwable {
        Subjects.beforeAndAfter(FaultChecks.class, () -> assertEquals(-1, jitMismatch(ZEROS)), "jitMismatch");
        assertFaultsIn(ArrayRoutines.MISMATCH.publicName(), () -> jitMismatch(ShrunkFile.map()));
    }

    private static void assertFaultsIn(String routine, Subjects.Check use) {
        long before = Vm.calls(routine);
        assertThrows(InternalError.class, () -> {
            use.run();
            Thread.sleep(10);
        });
        assertTrue("no kernel ran", Vm.calls(routine) > before);
    }

    static long jitSum(ByteBuffer data) {
        CRC32 crc = new CRC32();
        crc.update(data);
        Subjects.compiled = inCompiledCode();
        return crc.getValue();
    }

    static int jitMismatch(ByteBuffer data) {
        int place = data.mismatch(ZEROS);
        Subjects.compiled = inCompiledCode();
        return place;
    }
}
