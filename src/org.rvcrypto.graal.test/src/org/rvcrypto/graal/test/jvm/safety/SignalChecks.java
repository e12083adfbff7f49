// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.safety;

import static org.junit.Assert.assertEquals;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.Checksum;
import jdk.internal.misc.Signal;
import org.rvcrypto.graal.test.jvm.Vm;

/** More threads than cores, each under a hail of signals. On real Linux, that saves and restores the vector state in the middle of kernels. */
public class SignalChecks {
    private static final int THREADS = 5;
    private static final int SIGNALS = 300;
    private static final int BYTES = 32 << 10;
    private static final List<String> ALGORITHMS = List.of("AES/GCM/NoPadding", "AES/CBC/PKCS5Padding", "ChaCha20-Poly1305", "CRC32", "Adler32");

    private volatile boolean calm;

    public void signalsAndSwitchesChangeNoByte() throws Throwable {
        AtomicInteger handled = new AtomicInteger();
        Signal signal = new Signal("WINCH");
        Signal.handle(signal, _ -> handled.incrementAndGet());
        MethodHandle self = function("pthread_self", FunctionDescriptor.of(ValueLayout.JAVA_LONG));
        MethodHandle kill = function("pthread_kill", FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_LONG, ValueLayout.JAVA_INT));
        List<Long> targets = new CopyOnWriteArrayList<>();
        CountDownLatch ready = new CountDownLatch(THREADS);
        List<String> faults = new CopyOnWriteArrayList<>();
        List<Thread> threads = IntStream.range(0, THREADS).mapToObj(seed -> Thread.ofPlatform().start(() -> {
            try {
                List<Object> quiet = results(seed);
                targets.add((long) self.invokeExact());
                ready.countDown();
                while (!calm) {
                    if (!quiet.equals(results(seed))) {
                        faults.add("a wrong result in thread " + seed);
                    }
                }
            } catch (Throwable thrown) {
                faults.add(thrown.toString());
                ready.countDown();
            }
        })).toList();
        ready.await();
        long before = Vm.calls("galoisCounterMode_AESCrypt");
        for (int sent = 0; faults.isEmpty() && (handled.get() < SIGNALS || Vm.calls("galoisCounterMode_AESCrypt") < before + THREADS); sent++) {
            assertEquals(0, (int) kill.invokeExact((long) targets.get(sent % THREADS), signal.getNumber()));
            Thread.sleep(2);
        }
        calm = true;
        for (Thread thread : threads) {
            thread.join();
        }
        assertEquals(List.of(), faults);
    }

    private static List<Object> results(int seed) throws GeneralSecurityException {
        byte[] data = new byte[BYTES];
        Arrays.fill(data, (byte) (seed + 1));
        List<Object> results = new ArrayList<>();
        for (String name : ALGORITHMS) {
            Engine engine = new Engine(name);
            ByteBuffer output = ByteBuffer.allocate(BYTES + 16);
            engine.start(true);
            engine.finish(ByteBuffer.wrap(data), output);
            results.add(engine.instance instanceof Checksum sum ? sum.getValue() : output.flip());
        }
        return results;
    }

    @SuppressWarnings("restricted")
    private static MethodHandle function(String name, FunctionDescriptor type) {
        return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow(name), type);
    }
}
