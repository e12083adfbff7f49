// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import jdk.internal.misc.Unsafe;
import jdk.vm.ci.hotspot.HotSpotCompiledCode;

/** Reads what JVMCI takes in a constructor and gives back to nobody. */
final class Hidden {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Hidden() {
    }

    static <T> T field(Object object, String name, Class<T> type) {
        return type.cast(UNSAFE.getReference(object, offset(object, name)));
    }

    static int intField(Object object, String name) {
        return UNSAFE.getInt(object, offset(object, name));
    }

    private static long offset(Object object, String name) {
        return UNSAFE.objectFieldOffset(object instanceof HotSpotCompiledCode ? HotSpotCompiledCode.class : object.getClass(), name);
    }
}
