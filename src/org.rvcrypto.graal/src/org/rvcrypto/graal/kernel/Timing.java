// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

/** What a kernel's time may depend on, beyond lengths, alignment, key size and counters. */
public enum Timing {
    /** Nothing. */
    CONSTANT(null),
    /** No branch and no address depends on a secret, here and in the next. */
    MASKS("uses secrets as masks, which Zvkt exempts from its promise"),
    GATHERS("uses secrets as vrgather indices, which Zvkt exempts from its promise"),
    /** As in the JDK's Java code. No cipher may. */
    TABLES("indexes tables with secrets");

    /** In words for users, or null. */
    public final String leak;

    Timing(String leak) {
        this.leak = leak;
    }
}
