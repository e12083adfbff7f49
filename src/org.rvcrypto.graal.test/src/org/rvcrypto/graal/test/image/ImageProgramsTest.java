// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.Test;
import org.rvcrypto.graal.test.image.program.FileServer;
import org.rvcrypto.graal.test.image.program.GzipTool;
import org.rvcrypto.graal.test.image.program.KeyStores;
import org.rvcrypto.graal.test.image.program.Stress;
import org.rvcrypto.graal.test.image.program.Terminated;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** Whole programs in the test image, judged by the host's tools. */
public class ImageProgramsTest {
    private static final String COUNT = "-Drvcrypto.count=true";

    @Test
    public void theDemo() throws Exception {
        Path file = randomFile(3_000_001);
        assertDemoOutput(file, Images.on("vcrypto").launch("run", Images.testImage(), "Demo", file));
    }

    static void assertDemoOutput(Path file, Guest.Result result) throws IOException {
        CRC32 crc = new CRC32();
        crc.update(Files.readAllBytes(file));
        String out = result.assertSuccess().out();
        assertTrue(out, out.matches("(?s).*: %d bytes encrypted [^\n]* CRC32 %08x\n.*".formatted(Files.size(file), crc.getValue())));
        assertTrue(out, out.matches("(?s).*\n  galoisCounterMode_AESCrypt +zvkned.*"));
    }

    @Test
    public void curlDownloads20MbOverTls13() throws Exception {
        Path file = randomFile(20_000_000);
        Path folder = file.getParent();
        Path keys = folder.resolve(FileServer.KEY_STORE);
        Path certificate = folder.resolve("certificate.pem");
        TestTools.run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=test",
                "-addext", "subjectAltName=IP:" + FileServer.HOST, "-keyout", folder.resolve("key.pem"), "-out", certificate);
        TestTools.run("openssl", "pkcs12", "-export", "-inkey", folder.resolve("key.pem"), "-in", certificate, "-passout",
                "pass:" + FileServer.PASSWORD, "-out", keys);
        Guest guest = Images.on("vcrypto").with(COUNT);
        FutureTask<Guest.Result> server = new FutureTask<>(() -> guest.run(FileServer.class, folder));
        new Thread(server).start();
        try {
            while (!Files.exists(folder.resolve(FileServer.PORT))) {
                assertFalse(server.isDone() ? server.get().toString() : "", server.isDone());
                Thread.sleep(100);
            }
            String url = "https://" + FileServer.HOST + ":" + Files.readString(folder.resolve(FileServer.PORT)) + "/" + file.getFileName();
            for (String suite : List.of("TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256")) {
                String log = TestTools.run("curl", "--disable", "--verbose", "--silent", "--fail", "--noproxy", "*", "--max-time", 900, "--tlsv1.3",
                        "--tls13-ciphers", suite, "--cacert", certificate, "--output", folder.resolve(suite), url);
                assertTrue(log, log.contains("TLSv1.3 / " + suite));
                assertEquals(suite, -1, Files.mismatch(file, folder.resolve(suite)));
            }
        } finally {
            Files.delete(keys);
        }
        // A TLS record holds 16 KiB at most.
        assertRan(server.get(), "gcm_message", Files.size(file) / 16_384);
        assertRan(server.get(), "poly1305_processBlocks", Files.size(file) / 16_384);
    }

    @Test
    public void aPicocliToolWritesWhatGzipReads() throws Exception {
        Path file = Files.copy(TestTools.home().resolve("LICENSE"), TestTools.scratch("gzip").resolve("original"));
        assertRan(Images.on("u74").with(COUNT).run(GzipTool.class, file, "--output", file.resolveSibling("copy.gz")), "updateBytesCRC32", 1);
        TestTools.run("gzip", "--decompress", file.resolveSibling("copy.gz"));
        assertEquals(-1, Files.mismatch(file, file.resolveSibling("copy")));
        assertEquals(onTheHost(GzipTool.class, "--help"), Images.on("u74").run(GzipTool.class, "--help").assertSuccess().out());
    }

    @Test
    public void everyKindOfKeyStorePassesToAndFromTheHost() throws Exception {
        Path folder = TestTools.scratch("keys");
        TestTools.run(TestTools.hostTool("keytool"), "-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-storepass", KeyStores.PASSWORD,
                "-keystore", folder.resolve("first"));
        onTheHost(KeyStores.class, "write", folder.toString());
        String keys = onTheHost(KeyStores.class, "read", folder.toString());
        assertEquals(keys, 1 + 1 + 4 + 4 + 4, keys.lines().count());
        assertEquals(keys, Images.on("vcrypto").run(KeyStores.class, "read", folder).assertSuccess().out());
        Images.on("vcrypto").run(KeyStores.class, "write", folder).assertSuccess();
        assertEquals(keys, onTheHost(KeyStores.class, "read", folder.toString()));
    }

    @Test
    public void stressGivesTheHostsOutput() throws Exception {
        assertEquals(onTheHost(Stress.class), Images.on("gc").with("-Xmx256m", "-Xmn4m").run(Stress.class).assertSuccess().out());
    }

    @Test
    public void sigtermRunsTheShutdownHooks() throws Exception {
        assertEquals(new Guest.Result(128 + 15, "hook\n", ""), Images.on("gc").run(Terminated.class));
    }

    static String onTheHost(Class<?> main, String... arguments) throws IOException, InterruptedException {
        List<String> java = List.of(System.getProperty("java.home") + "/bin/java", "-Xmx256m", "-cp", Images.classPath(), main.getName());
        return TestTools.run(Stream.concat(java.stream(), Stream.of(arguments)).toArray());
    }

    static Path randomFile(int length) throws IOException {
        byte[] content = new byte[length];
        new Random(length).nextBytes(content);
        return Files.write(TestTools.scratch("file").resolve("random"), content);
    }

    private static void assertRan(Guest.Result result, String intrinsic, long leastCalls) {
        assertTrue(result.toString(), result.assertSuccess().messages().stream().map(line -> line.split(" "))
                .anyMatch(words -> words[1].equals(intrinsic) && Long.parseLong(words[3]) >= leastCalls));
    }
}
