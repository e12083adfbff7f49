// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.rvcrypto.graal.test.jvm.Vm;

/** Threads that meet every algorithm for the first time at once, each in an order of its own, and every other one in a class initialiser. */
public class FirstCallChecks {
    private static final int THREADS = 16;
    private static final List<String> FIRST_TRIGGERS = List.of("com.sun.crypto.provider.AESCrypt", "sun.security.provider.SHA2",
            "java.util.Base64$Decoder", "java.util.zip.GZIPOutputStream", "sun.security.ec.ECOperations");
    private static final ThreadLocal<Runnable> WORK = new ThreadLocal<>();

    /** A thread defines a copy of its own. */
    private static final class Initialiser {
        static {
            WORK.get().run();
        }
    }

    /** Counting starts the runtime before main, so a guest that does not count has that in the race too. */
    public void sixteenThreads() throws Exception {
        assertNull(System.getProperty("rvcrypto.kernels"));
        race();
        for (Message message : Workloads.firstCalls()) {
            assertNotNull(message.toString(), Vm.kernel(message.operation().intrinsic));
            assertEquals("the tier of the root of " + message, 4, Vm.tier(Roots.of(message.operation()).getFirst()));
        }
        if (Boolean.getBoolean("rvcrypto.count")) {
            List<String> intrinsics = Workloads.firstCalls().stream().map(message -> message.operation().intrinsic).distinct().toList();
            List<Long> first = intrinsics.stream().map(Vm::calls).toList();
            race();
            for (int i = 0; i < first.size(); i++) {
                long second = Vm.calls(intrinsics.get(i)) - first.get(i);
                assertTrue(intrinsics.get(i) + " ran " + first.get(i) + " times, and then " + second, first.get(i) >= second && second > 0);
            }
            shortcutsComeUnasked();
        }
    }

    private static void shortcutsComeUnasked() throws Exception {
        for (int turn = 0; !ApiChecks.FOR_SHORT_MESSAGES.stream().allMatch(intrinsic -> Vm.calls(intrinsic) > 0); turn++) {
            assertTrue(ApiChecks.NO_KERNEL + "one of " + ApiChecks.FOR_SHORT_MESSAGES, turn < 60);
            Thread.sleep(1000);
            ApiChecks.checkSessions();
        }
    }

    private static void race() throws Exception {
        byte[] initialiser;
        try (InputStream file = FirstCallChecks.class.getResourceAsStream("FirstCallChecks$Initialiser.class")) {
            initialiser = file.readAllBytes();
        }
        CyclicBarrier start = new CyclicBarrier(THREADS);
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            int number = i;
            Runnable work = () -> callAll(start, number);
            tasks.add(i % 2 == 0 ? Executors.callable(work) : () -> {
                WORK.set(work);
                return MethodHandles.lookup().defineHiddenClass(initialiser, true, MethodHandles.Lookup.ClassOption.NESTMATE);
            });
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            for (Future<Object> outcome : threads.invokeAll(tasks)) {
                outcome.get();
            }
        }
    }

    private static void callAll(CyclicBarrier start, int number) {
        try {
            start.await();
            // The messages' classes name CRC32, and would start the runtime in one thread while the others wait for them.
            Class.forName(FIRST_TRIGGERS.get(number % FIRST_TRIGGERS.size()));
            Random random = new Random(Workloads.SEED + number);
            List<Message> messages = new ArrayList<>(Workloads.firstCalls());
            Collections.shuffle(messages, random);
            for (Message message : messages) {
                Call call = new Call(message, Layout.ARRAYS, random);
                Answers.check(message, call, call.run());
            }
        } catch (InterruptedException | BrokenBarrierException | GeneralSecurityException | IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
