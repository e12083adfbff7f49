// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench.jobs;

import org.rvcrypto.bench.Operation;

/** Both sides of one full TLS 1.3 handshake, as the first work of a process. */
public final class Handshake {
    private Handshake() {
    }

    public static void main(String[] arguments) throws Exception {
        Operation.named("TLS-handshake").run();
    }
}
