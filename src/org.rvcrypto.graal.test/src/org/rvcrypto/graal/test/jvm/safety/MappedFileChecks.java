// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.safety;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32;
import javax.crypto.Cipher;
import org.rvcrypto.graal.test.jvm.Vm;

/** A mapped file that has shrunk gives InternalError, as on the stock JVM, and everything works afterwards. */
public class MappedFileChecks {
    private static final String GCM = "AES/GCM/NoPadding";

    private interface Use {
        void on(Engine engine) throws Exception;
    }

    public void readingAShrunkFile() throws Exception {
        for (String name : Engine.names()) {
            for (boolean encrypt : new boolean[] {true, false}) {
                assertFaults(name, encrypt, engine -> engine.finish(ShrunkFile.map(), ByteBuffer.allocateDirect(2 * ShrunkFile.BYTES)));
            }
        }
    }

    public void writingToAShrunkFile() throws Exception {
        for (String name : Engine.names()) {
            if (new Engine(name).instance instanceof Cipher) {
                assertFaults(name, true, engine -> engine.finish(ByteBuffer.allocateDirect(ShrunkFile.BYTES / 2), ShrunkFile.map()));
            }
        }
        assertFaults(GCM, false, engine -> engine.finish(ByteBuffer.allocateDirect(ShrunkFile.BYTES / 2), ShrunkFile.map()));
    }

    /** Here the JDK copies nothing, so the fault is a kernel's. It is thrown by the call itself. */
    public void theFaultIsInTheKernel() throws Exception {
        for (String name : List.of("CRC32C", "Adler32", "CRC32")) {
            assertFaultsIn("updateBytes" + name, name, true, engine -> engine.update(ShrunkFile.map(), null));
        }
        ByteBuffer room = ByteBuffer.allocateDirect(ShrunkFile.BYTES);
        assertFaultsIn("poly1305_processBlocks", "ChaCha20-Poly1305", true, engine -> engine.absorb(ShrunkFile.map()));
        assertFaultsIn("galoisCounterMode_AESCrypt", GCM, true, engine -> engine.update(ShrunkFile.map(), room.clear()));
        assertFaultsIn("galoisCounterMode_AESCrypt", GCM, true, engine -> engine.update(room.clear(), ShrunkFile.map()));
        assertFaultsIn("ghash_processBlocks", GCM, false, engine -> engine.finish(ShrunkFile.map(), room.clear()));
        CRC32 crc = new CRC32();
        crc.update(ShrunkFile.map().put("123456789".getBytes(StandardCharsets.US_ASCII)).flip());
        assertEquals(0xcbf43926L, crc.getValue());
    }

    private static void assertFaultsIn(String intrinsic, String name, boolean encrypt, Use use) throws Exception {
        Engine engine = new Engine(name);
        engine.start(encrypt);
        long before = Vm.calls(intrinsic);
        assertThrows(name, InternalError.class, () -> use.on(engine));
        assertTrue(intrinsic + " did not run", Vm.calls(intrinsic) > before);
    }

    /** Where the JDK's own code faults, the error may come a moment later. */
    private static void assertFaults(String name, boolean encrypt, Use use) throws Exception {
        Engine engine = new Engine(name);
        engine.start(encrypt);
        assertThrows(name, InternalError.class, () -> {
            try {
                use.on(engine);
            } finally {
                Thread.sleep(10);
            }
        });
    }
}
