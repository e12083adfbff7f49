// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.internal.misc.Unsafe;

/** Machine code outside HotSpot's code cache, which needs neither Graal nor the repair. Its pages are never writable and executable at once. */
public final class NativeCode implements AutoCloseable {
    private final Arena arena = Arena.ofConfined();
    private final MemorySegment pages;

    public NativeCode(byte[] code) throws Unavailable {
        int pageSize = Unsafe.getUnsafe().pageSize();
        pages = arena.allocate(code.length + pageSize - 1 & -pageSize, pageSize).copyFrom(MemorySegment.ofArray(code));
        if (Syscalls.mprotect(address(), pages.byteSize(), Syscalls.READ_EXECUTE) != 0
                || Syscalls.flushInstructionCache(address(), address() + pages.byteSize()) != 0) {
            close();
            throw new Unavailable("the system does not let this process make code");
        }
    }

    public long address() {
        return pages.address();
    }

    /** Calls it as a C function. */
    public long call(long first, long second) {
        return Syscalls.callFunction(pages, first, second, 0, 0);
    }

    /** The C library must not get back pages that it cannot write. */
    @Override
    public void close() {
        if (Syscalls.mprotect(address(), pages.byteSize(), Syscalls.READ_WRITE) == 0) {
            arena.close();
        }
    }
}
