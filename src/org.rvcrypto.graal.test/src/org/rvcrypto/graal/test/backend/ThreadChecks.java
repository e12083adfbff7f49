// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static jdk.graal.compiler.api.directives.GraalDirectives.inCompiledCode;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.test.jvm.Vm;

/** Monitors, atomics and safepoints with several threads. QEMU keeps the host's memory order: {@link FenceTest} covers the fences. */
public class ThreadChecks {
    private static final int THREADS = 3;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long BYTES = Unsafe.ARRAY_LONG_BASE_OFFSET;
    private static volatile boolean stop;
    private int count;

    public void monitorsExclude() throws Throwable {
        Subjects.beforeAndAfter(ThreadChecks.class, () -> {
            for (Thread.Builder kind : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
                ThreadChecks shared = new ThreadChecks();
                Subjects.inThreads(THREADS, kind, () -> {
                    for (int i = 0; i < 600; i++) {
                        shared.jitCount(i % 3, i % 50 == 0);
                    }
                }, Vm::collectYoung);
                assertEquals(THREADS * 600, shared.count);
            }
        }, "jitCount");
    }

    /** The bytes and the shorts share a word, so an update that disturbs its neighbours shows. */
    public void atomicsOfEveryWidth() throws Throwable {
        int turns = 3001;
        Subjects.beforeAndAfter(ThreadChecks.class, () -> {
            long[] memory = new long[3];
            AtomicReference<long[]> reference = new AtomicReference<>(new long[1]);
            Subjects.inThreads(THREADS, Thread.ofPlatform(), () -> {
                for (int i = 0; i < turns; i++) {
                    jitAtomics(memory, reference);
                }
            }, Vm::collectYoung);
            long total = THREADS * turns;
            assertArrayEquals(new long[] {total & 0xff | (-total & 0xff) << 8 | (-total & 0xffff) << 16 | -total << 32, total << 33, total}, memory);
            assertEquals(total, reference.get()[0]);
        }, "jitAtomics");
    }

    /** Calls without loops must still reach safepoints, and an object on its way from callee to caller must move with the rest. */
    public void resultsSurviveSafepoints() throws Throwable {
        Subjects.beforeAndAfter(ThreadChecks.class, () -> {
            int[] collections = {0};
            stop = false;
            Subjects.inThreads(2, Thread.ofPlatform(), () -> {
                while (!stop) {
                    long[] own = {1};
                    assertSame(own, jitHandBack(own, 8));
                    assertEquals(1 + (1 << 8), own[0]);
                }
            }, () -> {
                Vm.collectYoung();
                stop = ++collections[0] >= 25;
            });
        }, "jitHandBack");
    }

    synchronized void jitCount(int depth, boolean yields) {
        if (depth > 0) {
            jitCount(depth - 1, yields);
            return;
        }
        int before = count;
        if (yields) {
            Thread.yield();
        }
        count = before + 1;
        Subjects.compiled = inCompiledCode();
    }

    static void jitAtomics(long[] memory, AtomicReference<long[]> reference) {
        UNSAFE.getAndAddByte(memory, BYTES, (byte) 1);
        for (byte seen = 0; !UNSAFE.compareAndSetByte(memory, BYTES + 1, seen, (byte) (seen - 1));) {
            seen = UNSAFE.getByteVolatile(memory, BYTES + 1);
        }
        for (short seen = 0, expected = 1; seen != expected;) {
            expected = seen;
            seen = UNSAFE.compareAndExchangeShort(memory, BYTES + 2, expected, (short) (expected - 1));
        }
        UNSAFE.getAndAddInt(memory, BYTES + 4, -1);
        UNSAFE.getAndAddLong(memory, BYTES + 8, 1L << 33);
        long held;
        do {
            held = UNSAFE.getAndSetLong(memory, BYTES + 16, -1);
        } while (held < 0);
        UNSAFE.putLongRelease(memory, BYTES + 16, held + 1);
        for (long[] seen = reference.get(); !reference.compareAndSet(seen, new long[] {seen[0] + 1});) {
            seen = reference.get();
        }
        Subjects.compiled = inCompiledCode();
    }

    static long[] jitHandBack(long[] value, int depth) {
        if (depth == 0) {
            value[0]++;
            Subjects.compiled = inCompiledCode();
            return value;
        }
        return jitHandBack(jitHandBack(value, depth - 1), depth - 1);
    }
}
