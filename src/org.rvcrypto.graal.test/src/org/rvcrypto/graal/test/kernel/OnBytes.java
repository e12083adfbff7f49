// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.rvcrypto.graal.runtime.selftest.Subject;

/** A subject of the self-test that takes its memory as bytes. */
interface OnBytes extends Subject {
    int call(long[] registers, byte[] memory, int length);

    @Override
    default int call(long[] registers, long[] memory, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(memory.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(memory);
        int result = call(registers, bytes.array(), length);
        bytes.asLongBuffer().get(memory);
        return result;
    }
}
