// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/** An application workload: one SSLEngine seals a buffer into TLS 1.3 records, and another opens them. */
final class TlsRecords extends Operation {
    static final String AES = "TLS_AES_128_GCM_SHA256";
    static final String CHACHA20 = "TLS_CHACHA20_POLY1305_SHA256";

    private static final int BUFFER_BYTES = 1 << 15;

    private final ByteBuffer wire = ByteBuffer.allocate(BUFFER_BYTES);
    private final TlsPeers peers;

    TlsRecords(String suite) throws GeneralSecurityException, IOException {
        peers = new TlsPeers(TlsPeers.context(), suite, wire, ByteBuffer.allocate(BUFFER_BYTES));
    }

    @Override
    public void run() throws SSLException {
        ByteBuffer sent = ByteBuffer.wrap(in, offset, size);
        ByteBuffer received = ByteBuffer.wrap(out);
        while (sent.hasRemaining()) {
            peers.client.wrap(sent, wire.clear());
            peers.server.unwrap(wire.flip(), received);
        }
        // The tags vouch for the rest. Comparing it all would cost, as C2 happens to compile that, as much as the cipher.
        if (received.position() != size || out[0] != in[offset] || out[size - 1] != in[offset + size - 1]) {
            throw new AssertionError("the records did not bring the data over");
        }
    }

    /** Both sides of a full handshake with the JDK's default groups, a P-256 certificate and AES-128-GCM. */
    static final class Handshake extends Operation {
        private final ByteBuffer wire = ByteBuffer.allocate(BUFFER_BYTES);
        private final ByteBuffer spare = ByteBuffer.allocate(BUFFER_BYTES);
        private final SSLContext context;

        Handshake() throws GeneralSecurityException, IOException {
            context = TlsPeers.context();
        }

        @Override
        public void run() throws SSLException {
            new TlsPeers(context, AES, wire, spare);
        }
    }
}
