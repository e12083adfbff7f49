// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static jdk.graal.compiler.api.directives.GraalDirectives.inCompiledCode;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.Semaphore;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.runtime.loader.Admission;
import org.rvcrypto.graal.runtime.loader.linux.JvmLibrary;
import org.rvcrypto.graal.test.jvm.Vm;

/** Graal's frames become the interpreter's with nothing lost, in the places where riscv64's JVMCI needs help from the back end too. */
public class DeoptimizationChecks {
    private static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
    /** Compiled code takes its answer for a constant, and is invalidated when that changes. */
    private static final MethodHandle GENERATION = SITE.dynamicInvoker();
    private static final RuntimeException WAKE = new RuntimeException();
    private static final Semaphore PARKED = new Semaphore(0);
    private static final Semaphore RESUME = new Semaphore(0);
    /** The bytecode index of the loop in {@link #jitLoop}. */
    private static final int LOOP_START = 2;
    private static WeakReference<Object> canary;
    private static long[] returned;
    private static int generations;
    private static boolean wokeCompiled;

    private record Pair(long number, Object reference) {
    }

    public void valuesAndLocksSurvive() throws Throwable {
        Object lock = new Object();
        Subjects.Check check = () -> assertEquals(List.of(-2, 1L << 41, 1.0f, -3.0, new Pair(1L << 40, lock), true),
                jitKeep(-1, 1L << 40, 0.5f, -1.5, lock));
        check.run();
        Subjects.compile(DeoptimizationChecks.class, "jitKeep");
        check.run();
        assertTrue("the frame was not compiled before the call and interpreted after it", Subjects.compiled);
        assertFalse(Thread.holdsLock(lock));
    }

    /** The collection comes while HotSpot rebuilds the frame's scalar-replaced arrays, and so moves a result that no frame holds yet. */
    public void resultSurvivesACollectionDuringDeoptimization() throws Throwable {
        jitRebuild(0);
        Subjects.compile(DeoptimizationChecks.class, "jitRebuild");
        for (int i = 1, hits = 0; hits < 2; i++) {
            long[] result = jitRebuild(i);
            hits += Subjects.compiled && canary.refersTo(null) ? 1 : 0;
            assertSame(returned, result);
            assertEquals(8L * i, result[0]);
            assertTrue("no collection came during a deoptimization", i < 100_000);
        }
    }

    public void parkedVirtualThreadLeavesInvalidCode() throws Throwable {
        for (boolean throwing : new boolean[] {false, true}) {
            changeWhileParked(() -> jitPark(throwing));
            Subjects.compile(DeoptimizationChecks.class, "jitPark");
            changeWhileParked(() -> jitPark(throwing));
            assertTrue("the thread parked in the interpreter", Subjects.compiled);
        }
    }

    public void parkedVirtualThreadLeavesInvalidOsrCode() throws Throwable {
        changeWhileParked(() -> jitLoop(0, false));
        for (boolean throwing : new boolean[] {false, true}) {
            Vm.compileLoop(Subjects.method(DeoptimizationChecks.class, "jitLoop"), LOOP_START);
            changeWhileParked(() -> jitLoop(50_000_000, throwing));
            assertTrue("the loop never entered Graal's code", Subjects.compiled);
        }
    }

    /** HotSpot's handshake passes a parked thread by, and only then counts the deoptimization as finished. This holds that moment. */
    public void virtualThreadThatWakesDuringADeoptimizationLeavesOsrCode() throws Throwable {
        changeWhileParked(() -> jitLoop(0, false));
        Vm.compileLoop(Subjects.method(DeoptimizationChecks.class, "jitLoop"), LOOP_START);
        long next = Admission.get().library().address(JvmLibrary.NEXT_DEOPTIMIZATION);
        Subjects.inThreads(1, Thread.ofVirtual(), () -> {
            jitLoop(50_000_000, false);
            Unsafe.getUnsafe().getAndAddLong(null, next, -1);
        }, () -> {
            if (RESUME.hasQueuedThreads() && PARKED.tryAcquire()) {
                Unsafe.getUnsafe().getAndAddLong(null, next, 1);
                RESUME.release();
            }
        });
        assertTrue("the loop never entered Graal's code", Subjects.compiled);
        assertFalse("the thread went on in Graal's code", wokeCompiled);
    }

    private interface Parking {
        int generation() throws Throwable;
    }

    private static void changeWhileParked(Parking subject) throws Throwable {
        int next = ++generations;
        Subjects.inThreads(1, Thread.ofVirtual(), () -> assertEquals(next, subject.generation()), () -> {
            if (RESUME.hasQueuedThreads() && PARKED.tryAcquire()) {
                Thread.sleep(100);
                SITE.setTarget(MethodHandles.constant(int.class, next));
                Vm.collectYoung();
                RESUME.release();
            }
        });
    }

    static List<Object> jitKeep(int i, long l, float f, double d, Object lock) {
        int doubleInt = 2 * i;
        long doubleLong = 2 * l;
        float doubleFloat = 2 * f;
        double doubleDouble = 2 * d;
        Pair virtual = new Pair(l, lock);
        boolean before = inCompiledCode();
        synchronized (lock) {
            opaqueDeoptimize();
            Subjects.compiled = before && !inCompiledCode();
            return opaqueList(doubleInt, doubleLong, doubleFloat, doubleDouble, virtual, lock);
        }
    }

    static List<Object> opaqueList(int i, long l, float f, double d, Pair pair, Object lock) {
        return List.of(i, l, f, d, pair, Thread.holdsLock(lock));
    }

    static void opaqueDeoptimize() {
        Vm.deoptimizeFrames();
    }

    static long[] jitRebuild(long seed) {
        long[][] virtual = {new long[120], new long[120], new long[120], new long[120], new long[120], new long[120], new long[120], new long[120]};
        virtual[0][1] = 3 * seed;
        virtual[7][119] = 5 * seed;
        boolean before = inCompiledCode();
        long[] result = opaqueResult();
        Subjects.compiled = before && !inCompiledCode();
        result[0] = virtual[0][1] + virtual[7][119];
        return result;
    }

    static long[] opaqueResult() {
        returned = new long[1];
        canary = new WeakReference<>(new Object());
        Vm.deoptimizeFrames();
        return returned;
    }

    static int jitPark(boolean throwing) throws Throwable {
        Subjects.compiled = inCompiledCode();
        try {
            opaquePark(throwing);
        } catch (RuntimeException e) {
            return (int) GENERATION.invokeExact();
        }
        return (int) GENERATION.invokeExact();
    }

    static int jitLoop(int patience, boolean throwing) throws Throwable {
        int left = patience;
        while (opaqueGoesOn(left, inCompiledCode())) {
            left--;
        }
        Subjects.compiled = inCompiledCode();
        try {
            opaquePark(throwing);
        } catch (RuntimeException e) {
            return (int) GENERATION.invokeExact();
        }
        wokeCompiled = inCompiledCode();
        return (int) GENERATION.invokeExact();
    }

    static boolean opaqueGoesOn(int patience, boolean compiled) {
        return patience > 0 && !compiled;
    }

    static void opaquePark(boolean throwing) {
        PARKED.release();
        RESUME.acquireUninterruptibly();
        if (throwing) {
            throw WAKE;
        }
    }
}
