// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/** A TLS 1.3 client and server in one thread, between which a full handshake has taken place. */
final class TlsPeers {
    /** The system property that names a JKS file with a self-signed key, which the launcher makes. */
    private static final String KEY_STORE = "bench.keys";
    private static final char[] PASSWORD = "benchmark".toCharArray();
    private static final int MOST_FLIGHTS = 20;

    final SSLEngine client;
    final SSLEngine server;

    /** Engines that know no peer's name resume no session. */
    TlsPeers(SSLContext context, String suite, ByteBuffer wire, ByteBuffer spare) throws SSLException {
        client = engine(context, suite, true);
        server = engine(context, suite, false);
        for (int flights = 0; isShaking(client) || isShaking(server); flights++) {
            if (flights == MOST_FLIGHTS) {
                throw new SSLException("the handshake did not end");
            }
            shake(client, server, wire, spare);
            shake(server, client, wire, spare);
        }
    }

    static SSLContext context() throws GeneralSecurityException, IOException {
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
        return context;
    }

    private static SSLEngine engine(SSLContext context, String suite, boolean isClient) throws SSLException {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(isClient);
        engine.setEnabledCipherSuites(new String[] {suite});
        engine.beginHandshake();
        return engine;
    }

    private static boolean isShaking(SSLEngine engine) {
        return engine.getHandshakeStatus() != SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;
    }

    private static void shake(SSLEngine from, SSLEngine to, ByteBuffer wire, ByteBuffer spare) throws SSLException {
        from.wrap(spare.limit(0), wire.clear());
        wire.flip();
        while (wire.hasRemaining() && to.unwrap(wire, spare.clear()).bytesConsumed() > 0) {
            for (Runnable task = to.getDelegatedTask(); task != null; task = to.getDelegatedTask()) {
                task.run();
            }
        }
    }
}
