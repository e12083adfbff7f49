// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import jdk.internal.misc.Unsafe;

/** Searches with the C library's memmem and wmemchr. A cold JVM's own loops would take longer over a symbol table than its whole start. */
final class LibcSearch implements ElfFile.Search, AutoCloseable {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final long findText = Libc.function("memmem");
    private final long findWord = Libc.function("wmemchr");
    private final long window = UNSAFE.allocateMemory(ElfFile.WINDOW_BYTES);
    private int length;

    @Override
    public void load(byte[] bytes, int count) {
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, window, count);
        length = count;
    }

    @Override
    public int indexOf(byte[] text, int from) {
        long wanted = Libc.copy(text);
        try {
            return index(Gate.call(findText, window + from, length - from, wanted, text.length));
        } finally {
            UNSAFE.freeMemory(wanted);
        }
    }

    @Override
    public int indexOf(int word, int from) {
        return index(Gate.call(findWord, window + from, word, (length - from) / Integer.BYTES));
    }

    private int index(long found) {
        return found == 0 ? -1 : (int) (found - window);
    }

    @Override
    public void close() {
        UNSAFE.freeMemory(window);
    }
}
