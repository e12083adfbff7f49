// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.loader.linux;

/** Linux's system calls, by their riscv64 numbers. */
public interface Syscalls {
    int PRCTL = 167;
    int MPROTECT = 226;
    int HWPROBE = 258;
    /** On all harts. */
    int FLUSH_ICACHE = 259;

    /** Any further arguments are zero. Returns -1 on failure. */
    long call(long number, long first, long second, long third);
}
