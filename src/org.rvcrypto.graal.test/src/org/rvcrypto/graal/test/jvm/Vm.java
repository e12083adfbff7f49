// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import jdk.internal.misc.Unsafe;
import jdk.test.whitebox.WhiteBox;

/** All that a check asks of the VM under it: which kernels ran, and control over compiled code. It needs the options of {@link GuestRunner}. */
public final class Vm {
    /** An image has the kernels and their counts, but no tiers and nothing to deoptimize. */
    public static final boolean IS_IMAGE = System.getProperty("org.graalvm.nativeimage.imagecode") != null;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** HotSpot binds its test functions only to a class of the boot loader. */
    private static final class Hooks {
        static final WhiteBox BOX;

        static {
            try (InputStream file = Vm.class.getResourceAsStream("/jdk/test/whitebox/WhiteBox.class")) {
                byte[] bytes = file.readAllBytes();
                UNSAFE.defineClass(null, bytes, 0, bytes.length, null, null);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            BOX = new WhiteBox();
        }
    }

    private Vm() {
    }

    /** The kernel that is in place for the intrinsic of this name, or null. */
    public static String kernel(String intrinsic) {
        return lookUp("rvcrypto.kernels", intrinsic);
    }

    /** How often the intrinsic's kernel has been entered, under -Drvcrypto.count=true. */
    public static long calls(String intrinsic) {
        return counter(intrinsic).getAsLong();
    }

    /** As {@link #calls}, for a loop that must be quick. It stays at 0 if the intrinsic has no kernel by now. */
    public static LongSupplier counter(String intrinsic) {
        String entry = lookUp("rvcrypto.counters", intrinsic);
        long address = entry == null ? 0 : Long.parseLong(entry);
        return () -> address == 0 ? 0 : UNSAFE.getLongVolatile(null, address);
    }

    /** Sends the compiled frames of all threads to the interpreter, and keeps their code for later calls. Returns how many there were. */
    public static int deoptimizeFrames() {
        return Hooks.BOX.deoptimizeFrames(false);
    }

    /** Collects the young generation, which moves what lives there. */
    public static void collectYoung() {
        Hooks.BOX.youngGC();
    }

    /** Collects everything, which leaves the survivors in the old generation. */
    public static void collectAll() {
        Hooks.BOX.fullGC();
    }

    /** Runs the action when a concurrent collector has scanned the roots and nothing else, and lets it finish. Any other is not involved. */
    public static <T> T duringMarking(Supplier<T> action) {
        if (!Hooks.BOX.supportsConcurrentGCBreakpoints()) {
            return action.get();
        }
        Hooks.BOX.concurrentGCAcquireControl0();
        try {
            assertTrue(Hooks.BOX.concurrentGCRunTo0("AFTER MARKING STARTED"));
            T result = action.get();
            Hooks.BOX.concurrentGCRunToIdle0();
            return result;
        } finally {
            Hooks.BOX.concurrentGCReleaseControl0();
        }
    }

    /** Throws the method's code away, and deoptimizes the frames that run it. */
    public static void invalidate(Executable method) {
        Hooks.BOX.deoptimizeMethod0(method, false);
    }

    /** The tier of the method's code: 0 for none, 1 to 3 for C1, and 4 for C2 or Graal. */
    public static int tier(Executable method) {
        return Hooks.BOX.getMethodCompilationLevel0(method, false);
    }

    /** Has HotSpot compile a method of an initialised class at this tier, and waits for that. */
    public static void compile(Executable method, int tier) throws InterruptedException {
        compile(method, tier, -1);
    }

    /** Has the top tier compile the method for on-stack replacement at this bytecode index. */
    public static void compileLoop(Executable method, int bci) throws InterruptedException {
        compile(method, 4, bci);
    }

    private static void compile(Executable method, int tier, int bci) throws InterruptedException {
        for (int attempt = 0; attempt < 5 && Hooks.BOX.getMethodCompilationLevel0(method, bci >= 0) != tier; attempt++) {
            Hooks.BOX.enqueueMethodForCompilation0(method, tier, bci);
            while (Hooks.BOX.isMethodQueuedForCompilation0(method)) {
                Thread.sleep(10);
            }
        }
        assertEquals("the tier of " + method, tier, Hooks.BOX.getMethodCompilationLevel0(method, bci >= 0));
    }

    private static String lookUp(String property, String key) {
        for (String entry : System.getProperty(property, "").split(",")) {
            if (entry.startsWith(key.concat("="))) {
                return entry.substring(key.length() + 1);
            }
        }
        return null;
    }
}
