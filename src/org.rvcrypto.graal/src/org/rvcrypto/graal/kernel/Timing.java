// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

/** What a kernel's branches and addresses depend on, beyond lengths, alignment, key size and counters. */
public enum Timing {
    /** Nothing. */
    CONSTANT,
    /** As {@link #TABLES} in a call of fewer than {@link #SHORT_BYTES}, and as {@link #CONSTANT} otherwise. */
    TABLES_WHEN_SHORT,
    /** The key or the data index tables, as in the JDK's Java code. */
    TABLES;

    public static final int SHORT_BYTES = 64;
}
