// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * HotSpot's table of the stubs in which SIGBUS becomes InternalError: a start, an end, and where to resume. It has no room for more, so it is
 * replaced by a longer copy. The old one stays, since a signal handler may be reading it. One thread at a time calls this.
 */
public final class FaultTable {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int ENTRY_BYTES = 3 * Long.BYTES;
    private static final int GROWTH = 64;

    private final long table;
    private final long length;
    private final long capacity;
    private int covered;

    /** @throws Unavailable unless its entries have the form that this class writes */
    public FaultTable(JvmLibrary library) throws Unavailable {
        table = library.address(JvmLibrary.FAULT_TABLE);
        length = library.address(JvmLibrary.FAULT_TABLE_LENGTH);
        capacity = library.address(JvmLibrary.FAULT_TABLE_CAPACITY);
        for (int i = 0; i < UNSAFE.getInt(length); i++) {
            long entry = UNSAFE.getLong(table) + (long) i * ENTRY_BYTES;
            if (UNSAFE.getLong(entry) > UNSAFE.getLong(entry + Long.BYTES)) {
                throw new Unavailable("this HotSpot lists the stubs that may fault in a way that rvcrypto does not know");
            }
        }
    }

    /** @param ranges a start and an end each; those of earlier calls come first */
    public void cover(List<long[]> ranges, long resumeAt) {
        for (; covered < ranges.size(); covered++) {
            int used = UNSAFE.getInt(length);
            if (used >= UNSAFE.getInt(capacity)) {
                long longer = UNSAFE.allocateMemory((long) (used + GROWTH) * ENTRY_BYTES);
                UNSAFE.copyMemory(UNSAFE.getLong(table), longer, (long) used * ENTRY_BYTES);
                UNSAFE.putLongVolatile(null, table, longer);
                UNSAFE.putIntVolatile(null, capacity, used + GROWTH);
            }
            long entry = UNSAFE.getLong(table) + (long) used * ENTRY_BYTES;
            UNSAFE.putLong(entry, ranges.get(covered)[0]);
            UNSAFE.putLong(entry + Long.BYTES, ranges.get(covered)[1]);
            UNSAFE.putLong(entry + 2 * Long.BYTES, resumeAt);
            UNSAFE.putIntVolatile(null, length, used + 1);
        }
    }
}
