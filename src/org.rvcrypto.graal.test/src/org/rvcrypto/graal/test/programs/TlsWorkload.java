// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.programs;

import static org.junit.Assert.assertEquals;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** Sends lines to an {@link OpenSslServer} under each cipher suite of TLS 1.3, with a full handshake, and digests the answers. */
record TlsWorkload(Path folder) implements Workload {
    static final String CERTIFICATE = "certificate.pem";
    static final String PORT = "port";

    private static final int LINES = 120;

    @Override
    public List<String> packages() {
        return List.of("sun.security", "com.sun.crypto", "javax.crypto", "java.security", "java.math", "java.net", "sun.nio.ch");
    }

    @Override
    public String run() throws IOException, GeneralSecurityException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        int port = Integer.parseInt(Files.readString(folder.resolve(PORT)));
        for (String suite : List.of("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256")) {
            try (SSLSocket socket = (SSLSocket) newContext().getSocketFactory().createSocket(OpenSslServer.HOST, port)) {
                socket.setTcpNoDelay(true);
                socket.setEnabledProtocols(new String[]{"TLSv1.3"});
                socket.setEnabledCipherSuites(new String[]{suite});
                exchangeLines(socket, digest);
                digest.update((socket.getSession().getProtocol() + socket.getSession().getCipherSuite()).getBytes(StandardCharsets.US_ASCII));
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void exchangeLines(SSLSocket socket, MessageDigest digest) throws IOException {
        Random random = new Random(1);
        BufferedReader answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII));
        for (int i = 0; i < LINES; i++) {
            byte[] payload = new byte[1 + random.nextInt(i % 30 == 0 ? 7000 : 100)];
            random.nextBytes(payload);
            String line = HexFormat.of().formatHex(payload);
            socket.getOutputStream().write((line + "\n").getBytes(StandardCharsets.US_ASCII));
            String answer = answers.readLine();
            assertEquals(new StringBuilder(line).reverse().toString(), answer);
            digest.update(answer.getBytes(StandardCharsets.US_ASCII));
        }
    }

    private SSLContext newContext() throws IOException, GeneralSecurityException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        try (InputStream certificate = Files.newInputStream(folder.resolve(CERTIFICATE))) {
            trusted.setCertificateEntry("server", CertificateFactory.getInstance("X.509").generateCertificate(certificate));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
