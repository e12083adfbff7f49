// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Arrays;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/** An application workload: one SSLEngine seals a buffer into TLS 1.3 records with AES-128-GCM, and another opens them. */
final class TlsRecords extends Operation {
    /** The system property that names a JKS file with a self-signed key, which the launcher makes. */
    private static final String KEY_STORE = "bench.keys";
    private static final char[] PASSWORD = "benchmark".toCharArray();
    private static final int MOST_FLIGHTS = 20;

    private final SSLEngine client;
    private final SSLEngine server;
    private final ByteBuffer wire = ByteBuffer.allocate(1 << 15);

    TlsRecords() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        try (InputStream file = Files.newInputStream(Path.of(System.getProperty(KEY_STORE)))) {
            store.load(file, PASSWORD);
        }
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, PASSWORD);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("SunX509");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        client = engine(context, true);
        server = engine(context, false);
        for (int i = 0; i < MOST_FLIGHTS; i++) {
            shake(client, server);
            shake(server, client);
        }
        if (client.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING || server.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
            throw new SSLException("the handshake did not end");
        }
    }

    @Override
    public void run() throws SSLException {
        ByteBuffer sent = ByteBuffer.wrap(in, offset, size);
        ByteBuffer received = ByteBuffer.wrap(out);
        while (sent.hasRemaining()) {
            client.wrap(sent, wire.clear());
            server.unwrap(wire.flip(), received);
        }
        if (!Arrays.equals(in, offset, offset + size, out, 0, received.position())) {
            throw new AssertionError("the records did not bring the data over");
        }
    }

    private static SSLEngine engine(SSLContext context, boolean isClient) throws SSLException {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(isClient);
        engine.setEnabledCipherSuites(new String[] {"TLS_AES_128_GCM_SHA256"});
        engine.beginHandshake();
        return engine;
    }

    private void shake(SSLEngine from, SSLEngine to) throws SSLException {
        from.wrap(ByteBuffer.allocate(0), wire.clear());
        wire.flip();
        while (wire.hasRemaining() && to.unwrap(wire, ByteBuffer.allocate(wire.capacity())).bytesConsumed() > 0) {
            for (Runnable task = to.getDelegatedTask(); task != null; task = to.getDelegatedTask()) {
                task.run();
            }
        }
    }
}
