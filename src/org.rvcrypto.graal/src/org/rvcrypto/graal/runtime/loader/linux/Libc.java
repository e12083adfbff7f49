// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.nio.charset.StandardCharsets;
import jdk.internal.loader.BootLoader;
import jdk.internal.misc.Unsafe;

/** The C library, through the {@link Gate}. */
final class Libc {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Libc() {
    }

    /** Its address, as the dynamic linker would bind it. Every library of the JDK's leads to dlsym. */
    static long function(String name) {
        long text = copy((name + '\0').getBytes(StandardCharsets.ISO_8859_1));
        try {
            return found(Gate.call(found(BootLoader.getNativeLibraries().find("dlsym"), "dlsym"), 0, text), name);
        } finally {
            UNSAFE.freeMemory(text);
        }
    }

    /** The caller frees it. */
    static long copy(byte[] bytes) {
        long address = UNSAFE.allocateMemory(bytes.length);
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, bytes.length);
        return address;
    }

    private static long found(long address, String name) {
        if (address == 0) {
            throw new UnsatisfiedLinkError("the C library has no " + name);
        }
        return address;
    }
}
