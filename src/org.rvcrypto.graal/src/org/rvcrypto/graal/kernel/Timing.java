// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

/** What a kernel's branches and addresses depend on, beyond lengths, alignment, key size and counters. */
public enum Timing {
    /** Nothing. */
    CONSTANT,
    /** The data indexes tables, as in the JDK's Java code. No cipher may. */
    TABLES
}
