// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import jdk.internal.access.SharedSecrets;
import org.rvcrypto.graal.loader.linux.Syscalls;

/** System calls for a tool, which must describe the CPU even in a JVM where the loader cannot start. */
final class ForeignSyscalls implements Syscalls {
    private final MethodHandle syscall = link();

    @Override
    public long call(long number, long first, long second, long third) {
        try {
            return (long) syscall.invokeExact(number, first, second, third, 0L, 0L);
        } catch (Throwable e) {
            throw new IllegalStateException("a C function could not be called", e);
        }
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link() {
        // The module is defined at run time, where --enable-native-access cannot name it.
        SharedSecrets.getJavaLangAccess().addEnableNativeAccess(ForeignSyscalls.class.getModule());
        ValueLayout word = ValueLayout.JAVA_LONG;
        return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow("syscall"),
                FunctionDescriptor.of(word, word, word, word, word, word, word), Linker.Option.firstVariadicArg(1));
    }
}
