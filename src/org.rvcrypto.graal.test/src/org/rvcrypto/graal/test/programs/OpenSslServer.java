// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rvcrypto.graal.test.support.TestTools;

/** The host's OpenSSL on a free port of the loopback interface. It answers each line with its reverse. */
final class OpenSslServer {
    static final String HOST = "127.0.0.1";

    private static final Pattern LISTENING = Pattern.compile("ACCEPT .*:(\\d+)\n");

    private OpenSslServer() {
    }

    /** Leaves the certificate and the port in the folder, for {@link TlsWorkload}. The caller ends the process. */
    static Process start(Path folder) throws IOException, InterruptedException {
        Path key = folder.resolve("key.pem");
        Path certificate = folder.resolve(TlsWorkload.CERTIFICATE);
        Path log = folder.resolve("server.log");
        TestTools.run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=localhost",
                "-keyout", key, "-out", certificate);
        Process server = new ProcessBuilder("openssl", "s_server", "-tls1_3", "-rev", "-accept", HOST + ":0", "-key", key.toString(), "-cert",
                certificate.toString()).redirectErrorStream(true).redirectOutput(log.toFile()).start();
        for (int attempt = 0; attempt < 600 && server.isAlive(); attempt++) {
            Matcher listening = LISTENING.matcher(Files.readString(log));
            if (listening.find()) {
                Files.writeString(folder.resolve(TlsWorkload.PORT), listening.group(1));
                return server;
            }
            Thread.sleep(100);
        }
        server.destroyForcibly();
        throw new AssertionError("openssl s_server does not listen: " + Files.readString(log));
    }
}
