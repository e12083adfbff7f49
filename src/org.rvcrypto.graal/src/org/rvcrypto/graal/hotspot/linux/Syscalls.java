// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.access.SharedSecrets;
import org.rvcrypto.graal.isa.CpuReport;

/** The few Linux system calls that the product makes, by their riscv64 numbers. Each returns -1 on failure. */
public final class Syscalls {
    static final int READ_WRITE = 3;
    static final int READ_EXECUTE = 5;
    static final int READ_WRITE_EXECUTE = 7;

    private static final int PRCTL = 167;
    private static final int MPROTECT = 226;
    private static final int HWPROBE = 258;
    private static final int FLUSH_ICACHE = 259;
    private static final int PR_RISCV_V_GET_CONTROL = 70;
    private static final int VECTOR_STATE_MASK = 3;
    private static final int VECTOR_STATE_OFF = 1;
    /** Linking is slow, so one handle serves every function. */
    private static final MethodHandle FUNCTION = link();
    private static final MemorySegment SYSCALL = Linker.nativeLinker().defaultLookup().findOrThrow("syscall");

    private Syscalls() {
    }

    /** Asks for what all the CPUs that are online have in common. */
    public static CpuReport probeCpu() {
        Map<Long, Long> answers = new HashMap<>();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment pair = arena.allocate(ValueLayout.JAVA_LONG, 2);
            for (long key : CpuReport.KEYS) {
                pair.setAtIndex(ValueLayout.JAVA_LONG, 0, key);
                // Linux replaces a key that it does not know by -1.
                if (call(HWPROBE, pair.address(), 1, 0) == 0 && pair.getAtIndex(ValueLayout.JAVA_LONG, 0) == key) {
                    answers.put(key, pair.getAtIndex(ValueLayout.JAVA_LONG, 1));
                }
            }
        }
        long control = call(PRCTL, PR_RISCV_V_GET_CONTROL, 0, 0);
        return new CpuReport(answers, control != -1 && (control & VECTOR_STATE_MASK) == VECTOR_STATE_OFF);
    }

    static long mprotect(long address, long length, int protection) {
        return call(MPROTECT, address, length, protection);
    }

    /** On all harts. */
    static long flushInstructionCache(long start, long end) {
        return call(FLUSH_ICACHE, start, end, 0);
    }

    private static long call(long number, long first, long second, long third) {
        return callFunction(SYSCALL, number, first, second, third);
    }

    static long callFunction(MemorySegment function, long first, long second, long third, long fourth) {
        try {
            return (long) FUNCTION.invokeExact(function, first, second, third, fourth, 0L, 0L);
        } catch (Throwable e) {
            throw new IllegalStateException("a C function could not be called", e);
        }
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link() {
        // The module is defined at run time, where --enable-native-access cannot name it.
        SharedSecrets.getJavaLangAccess().addEnableNativeAccess(Syscalls.class.getModule());
        ValueLayout word = ValueLayout.JAVA_LONG;
        return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(word, word, word, word, word, word, word),
                Linker.Option.firstVariadicArg(1));
    }
}
