// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.selftest;

/**
 * The calls of a self-test. The long ones reach the main loop and a tail at every VLEN up to 1024. It is a constant of an enum, which a pack can
 * name.
 */
public interface Cases {
    void run(Trial trial);

    /** The most that one of them lays out. */
    default int memoryBytes() {
        return 12 * 1024;
    }
}
