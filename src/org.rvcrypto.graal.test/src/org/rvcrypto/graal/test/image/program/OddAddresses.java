// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** A little of each thing that is misaligned in a stock image, and then one misaligned load on purpose. */
public final class OddAddresses {
    private OddAddresses() {
    }

    public static void main(String[] arguments) {
        byte[] bytes = new byte[64 + arguments.length];
        Unsafe.getUnsafe().setMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1, 2, (byte) 1);
        System.arraycopy(bytes, 1, bytes, 4, 45);
        System.arraycopy(bytes, 6, bytes, 3, 45);
        ByteBuffer buffer = ByteBuffer.wrap(bytes, 1, 40).slice();
        buffer.putLong(2, buffer.getInt(4)).asIntBuffer().put(new int[8]);
        long sum = new Throwable().getStackTrace().length;
        for (Object each : List.of(bytes, buffer, "text", new ArrayDeque<>())) {
            sum += (each instanceof Cloneable ? 1 : 0) + (each instanceof Comparable ? 1 : 0) + (each instanceof Iterable ? 1 : 0);
        }
        System.out.println(sum + Unsafe.getUnsafe().getLong(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 3));
    }
}
