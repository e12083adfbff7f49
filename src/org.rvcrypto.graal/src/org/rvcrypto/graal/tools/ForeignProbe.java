// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import jdk.internal.access.SharedSecrets;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.loader.linux.CpuProbe;

/** The probe for a tool, which must describe the CPU even in a JVM where the loader cannot start. It cannot run a vector instruction. */
public final class ForeignProbe extends CpuProbe {
    private final MethodHandle syscall = link();

    @Override
    protected long call(long number, long first, long second, long third) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
            long result = (long) syscall.invokeExact(errno, number, first, second, third, 0L, 0L);
            return result == -1 ? -errno.get(ValueLayout.JAVA_INT, 0) : result;
        } catch (Throwable e) {
            throw new IllegalStateException("a C function could not be called", e);
        }
    }

    @Override
    public int vectorBytes() {
        return CpuReport.UNKNOWN;
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link() {
        // The module is defined at run time, where --enable-native-access cannot name it.
        SharedSecrets.getJavaLangAccess().addEnableNativeAccess(ForeignProbe.class.getModule());
        ValueLayout word = ValueLayout.JAVA_LONG;
        return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow("syscall"),
                FunctionDescriptor.of(word, word, word, word, word, word, word), Linker.Option.firstVariadicArg(1),
                Linker.Option.captureCallState("errno"));
    }
}
