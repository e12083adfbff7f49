// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.runtime.selftest.Subject;

/** A kernel at the address where it will serve, with memory for its self-test that no collector moves. */
final class NativeSubject implements Subject, AutoCloseable {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final KernelStore store;
    private final long entry;
    private final long address;

    NativeSubject(KernelStore store, long entry, int bytes) {
        address = UNSAFE.allocateMemory(bytes);
        this.store = store;
        this.entry = entry;
    }

    @Override
    public long address() {
        return address;
    }

    @Override
    public int call(long[] registers, long[] memory, int length) {
        UNSAFE.copyMemory(memory, Unsafe.ARRAY_LONG_BASE_OFFSET, null, address, length);
        int result = (int) store.call(entry, registers);
        UNSAFE.copyMemory(null, address, memory, Unsafe.ARRAY_LONG_BASE_OFFSET, length);
        return result;
    }

    @Override
    public void close() {
        UNSAFE.freeMemory(address);
    }
}
