// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.file;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.Test;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.aes.Gcm;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.api.ApiGuests;
import org.rvcrypto.graal.test.support.TestTools;

/** A 20 MB file from end to end: the host's OpenSSL and zlib judge the result, and QEMU's own log shows what computed it. */
public class RealFileTest {
    private static final int BYTES = 20_000_003;
    private static final String KEY = "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4";
    private static final String NONCE = "cafebabefacedbaddecaf888";
    private static final Set<String> VECTOR_CRYPTO = Set.of("vaesem", "vghsh", "vclmul");
    private static final String USED = ApiGuests.disablingAllBut(ZipChecksums.CRC32, Gcm.CRYPT, BlockModes.CTR, Ghash.BLOCKS,
            BlockModes.ENCRYPT_BLOCK);

    private static Path plain;

    private Path folder;

    @BeforeClass
    public static void writeFile() throws IOException {
        byte[] bytes = new byte[BYTES];
        new Random(20).nextBytes(bytes);
        plain = Files.write(TestTools.scratch("file").resolve("plain"), bytes);
    }

    @Before
    public void makeFolder() throws IOException {
        folder = TestTools.scratch("file");
    }

    @Test
    public void vectorCryptoDoesTheWork() throws Exception {
        assertEquals(VECTOR_CRYPTO, executedBy(Guest.on("vcrypto").eager().with(USED), "zvkned-zvkg", "zvbc-zbc"));
    }

    /** The flags are the same, so HotSpot's own stubs are not what the other test sees. */
    @Test
    public void noVectorCryptoRunsWithoutTheKernels() throws Exception {
        assertEquals(Set.of(), executedBy(Guest.on("vcrypto").eager().with("-Drvcrypto.disable=all")));
    }

    @Test
    public void theBaseCpuGivesTheSameAnswers() throws Exception {
        seal(Guest.on("gc").eager().with(USED), "bitsliced+mul", "sparse");
    }

    @Test
    public void theJudgeRefusesAWrongTag() throws Exception {
        Path forged = Files.write(folder.resolve("forged"), new byte[100]);
        assertTrue(assertThrows(AssertionError.class, () -> open(forged)).getMessage().contains("the tag is wrong"));
    }

    /** QEMU logs a block of code when it is about to run it for the first time. */
    private Set<String> executedBy(Guest guest, String... kernels) throws Exception {
        Path log = folder.resolve("qemu.log");
        try {
            seal(guest.environment("QEMU_LOG", "in_asm").environment("QEMU_LOG_FILENAME", log.toString()), kernels);
            assertTrue("QEMU logged nothing", Files.size(log) > 1 << 20);
            try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
                return lines.filter(line -> line.contains(" v"))
                        .flatMap(line -> VECTOR_CRYPTO.stream().filter(name -> line.contains(" " + name + "."))).collect(Collectors.toSet());
            }
        } finally {
            Files.deleteIfExists(log);
        }
    }

    private void seal(Guest guest, String... kernels) throws Exception {
        Path sealed = folder.resolve("sealed");
        Guest.Result result = guest.withoutC2().run(SealFile.class, plain, sealed, KEY, NONCE).assertSuccess();
        assertEquals("zlib's CRC", open(sealed), result.out());
        assertEquals("the first byte that OpenSSL decrypts wrongly", -1, Files.mismatch(plain, folder.resolve("opened")));
        assertEquals(result.err(), kernels.length == 0, result.messages().isEmpty());
        for (String kernel : kernels) {
            assertTrue(result.err(), result.messages().stream().anyMatch(line -> line.endsWith(" times on " + kernel)));
        }
        Files.delete(sealed);
        Files.delete(folder.resolve("opened"));
    }

    /** Returns the CRC of the plaintext. */
    private String open(Path sealed) throws IOException, InterruptedException {
        Path script = TestTools.home().resolve("src/org.rvcrypto.graal.test/src/org/rvcrypto/graal/test/jvm/file/open_gcm.py");
        return TestTools.run("python3", script, sealed, folder.resolve("opened"), KEY, NONCE);
    }
}
