// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.lang.reflect.Method;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;

/**
 * Calls any address from Java: a function of the C library, or a kernel in its self-test. java.lang.foreign would cost more than the whole
 * start of a JVM, and a library would need a C compiler. So a native method gets a stub of the pack as its function.
 */
public final class Gate {
    /** The entries of the stub. The first makes a system call. */
    public static final int VECTOR_BYTES = 8;
    public static final int NATIVE_METHOD = 16;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int REGISTERS = 8;

    private static volatile long stub;

    private Gate() {
    }

    /** HotSpot keeps a native method's function in the word behind its Method, whose last two are the code and the interpreter's entry. */
    public static void open(long address, HotSpotVMConfigAccess vm, MetaAccessProvider metaAccess) throws Unavailable {
        int function = vm.getFieldOffset("Method::_code", Integer.class) + 2 * Long.BYTES;
        long gate = method("enter", metaAccess) + function;
        // Until they are linked, all native methods have one function, which throws, and behind it no handler for their signature.
        long unlinked = UNSAFE.getLong(method("neverLinked", metaAccess) + function);
        if (stub == 0 && (unlinked == 0 || UNSAFE.getLong(gate) != unlinked || UNSAFE.getLong(gate + Long.BYTES) != 0)) {
            throw new Unavailable("this HotSpot keeps native methods in a way that rvcrypto does not know");
        }
        UNSAFE.putLongVolatile(null, gate, address + NATIVE_METHOD);
        stub = address;
    }

    /** With the arguments in a0 and up. Returns a0. */
    public static long call(long function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, REGISTERS);
        return enter(a[2], a[3], a[4], a[5], a[6], a[7], a[0], a[1], function);
    }

    /** By its riscv64 number. Any further arguments are zero. A failure gives its errno, negated. */
    static long systemCall(long number, long first, long second, long third) {
        return enter(third, 0, 0, 0, 0, number, first, second, stub);
    }

    /** Only where Linux runs vector instructions. */
    static int vectorBytes() {
        return (int) call(stub + VECTOR_BYTES);
    }

    private static long method(String name, MetaAccessProvider metaAccess) {
        for (Method method : Gate.class.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                ResolvedJavaMethod resolved = metaAccess.lookupJavaMethod(method);
                return UNSAFE.getLong(UNSAFE.getLong(resolved, UNSAFE.objectFieldOffset(resolved.getClass(), "methodHandle")));
            }
        }
        throw new IllegalArgumentException(name);
    }

    /** JNI's own two arguments come first, so six are in their registers already, and the last three on the stack. */
    private static native long enter(long a2, long a3, long a4, long a5, long a6, long a7, long a0, long a1, long function);

    private static native void neverLinked();
}
