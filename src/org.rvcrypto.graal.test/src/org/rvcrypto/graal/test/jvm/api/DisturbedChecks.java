// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.rvcrypto.graal.test.jvm.CheckMain;
import org.rvcrypto.graal.test.jvm.Vm;

/** The kernels while the VM deoptimizes their callers and moves their arrays. */
public class DisturbedChecks {
    private static final int THREADS = 8;
    private static final Duration STRESS = Duration.ofSeconds(Boolean.getBoolean("rvcrypto.test.all") ? 120 : 8);
    /** The watcher may not get a CPU before the call is over. */
    private static final int ATTEMPTS = 100;

    interface Action {
        void run() throws Exception;
    }

    private final Random random = new Random(Workloads.SEED);
    private volatile boolean over;

    public void anInvalidatedRootComesBack() throws Exception {
        for (ApiUse operation : ApiUse.BASIC) {
            Roots.invalidate(operation);
        }
        for (ApiUse operation : ApiUse.BASIC) {
            Roots.await(operation);
        }
        new ApiChecks().inOneCall(Workloads.ordinary().stream().filter(message -> message.length() > 4000).toList(), Layout.ARRAYS, Layout.DIRECT);
    }

    public void deoptimizationInTheMiddleOfACall() throws Exception {
        for (Message message : Workloads.multiMegabyte()) {
            ApiUse operation = message.operation();
            // The loop round a one-block kernel is not in its root, so only the loss of that root shows in the count.
            boolean oneBlock = Set.of("aescrypt_encryptBlock", "aescrypt_decryptBlock").contains(operation.intrinsic);
            Action disturbance = oneBlock ? () -> Roots.invalidate(operation) : Vm::deoptimizeFrames;
            interrupt(message, operation.reachesKernelIn(Layout.IN_PLACE) ? Layout.IN_PLACE : Layout.ARRAYS, disturbance);
            if (operation.transformation == null || operation == ApiUse.POLY1305 || operation == ApiUse.GCM) {
                interrupt(message, Layout.DIRECT_IN_PLACE, disturbance);
            } else if (operation == ApiUse.GCM_DECRYPT) {
                interrupt(message, Layout.DIRECT_IN_PLACE, ApiUse.CTR, disturbance);
            }
        }
    }

    public void invalidationInTheMiddleOfACall() throws Exception {
        for (Message message : Workloads.multiMegabyte()) {
            if (message.operation().reachesKernelIn(Layout.IN_PLACE)) {
                // Looking them up would take longer than a checksum's call.
                List<Method> roots = Roots.of(message.operation());
                interrupt(message, Layout.IN_PLACE, () -> roots.forEach(Vm::invalidate));
            }
        }
    }

    public void oneUpdateOf256MiB() throws Exception {
        for (Message message : Workloads.huge()) {
            long calls = callsIn(message, Layout.IN_PLACE, message.operation(), null);
            assertTrue(message + " took " + calls + " kernel calls, so one was longer than 1 MiB", calls >= message.length() / Workloads.MIB);
        }
    }

    public void threadsUnderCollectionAndDeoptimization() throws Exception {
        stress(Workloads.underStress(), List.of(Layout.values()));
    }

    void stress(List<Message> messages, List<Layout> layouts) throws Exception {
        Map<ApiUse, Long> before = new EnumMap<>(ApiUse.class);
        messages.forEach(message -> before.put(message.operation(), Vm.calls(message.operation().intrinsic)));
        AtomicInteger done = new AtomicInteger();
        List<Future<?>> workers = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            Random own = new Random(random.nextLong());
            workers.add(inBackground(() -> {
                while (!over) {
                    Message message = messages.get(own.nextInt(messages.size()));
                    Call call = new Call(message, layouts.get(own.nextInt(layouts.size())), own);
                    Answers.check(message, call, call.run());
                    done.incrementAndGet();
                }
            }));
        }
        int rounds = 0;
        int frames = 0;
        try {
            // On a slow machine it goes on until every message has had its chance.
            long end = System.nanoTime() + STRESS.toNanos();
            while ((System.nanoTime() < end || done.get() < 3 * messages.size()) && workers.stream().noneMatch(Future::isDone)) {
                frames += disturb(++rounds, List.copyOf(before.keySet()));
            }
        } finally {
            over = true;
        }
        for (Future<?> worker : workers) {
            worker.get();
        }
        assertTrue("no frame was deoptimized", frames > 0 || Vm.IS_IMAGE);
        before.forEach((operation, calls) -> assertTrue(operation + " never reached its kernel", Vm.calls(operation.intrinsic) > calls));
        CheckMain.note(done + " messages under " + rounds + " forced collections and " + frames + " deoptimized frames");
    }

    /** Returns how many frames it deoptimized. */
    private int disturb(int round, List<ApiUse> operations) throws Exception {
        Thread.sleep(random.nextInt(20));
        if (Vm.IS_IMAGE) {
            System.gc();
            return 0;
        }
        if (round % 64 == 16) {
            System.gc();
        } else {
            Vm.collectYoung();
        }
        if (round % 32 == 8) {
            Roots.invalidate(operations.get(random.nextInt(operations.size())));
        }
        Thread.sleep(random.nextInt(20));
        return Vm.deoptimizeFrames();
    }

    /**
     * A call that the interpreter finishes enters the kernel less often than a whole one or, in a digest, once for each block. That proves when
     * the disturbance came.
     */
    void interrupt(Message message, Layout layout, Action disturbance) throws Exception {
        interrupt(message, layout, message.operation(), disturbance);
    }

    private void interrupt(Message message, Layout layout, ApiUse counted, Action disturbance) throws Exception {
        long whole = callsIn(message, layout, counted, null);
        assertTrue(message + " took " + whole + " kernel calls", whole > message.length() / Workloads.MIB);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            long calls = callsIn(message, layout, counted, disturbance);
            if (calls > 0 && calls != whole) {
                return;
            }
        }
        fail(message + " " + layout + " was never caught in the middle");
    }

    /** Checks the result, and returns how often the kernel was entered. The disturbance, if any, comes once that has happened. */
    private long callsIn(Message message, Layout layout, ApiUse counted, Action disturbance) throws Exception {
        Roots.await(message.operation());
        Call call = new Call(message, layout, random);
        call.start();
        LongSupplier counter = Vm.counter(counted.intrinsic);
        long before = counter.getAsLong();
        CountDownLatch watching = new CountDownLatch(1);
        Future<?> watcher = inBackground(() -> {
            watching.countDown();
            while (disturbance != null && !over) {
                if (counter.getAsLong() > before) {
                    disturbance.run();
                    return;
                }
                LockSupport.parkNanos(100_000);
            }
        });
        watching.await();
        try {
            Answers.check(message, call, call.run());
        } finally {
            over = true;
            watcher.get();
            over = false;
        }
        return counter.getAsLong() - before;
    }

    private static Future<?> inBackground(Action action) {
        FutureTask<?> task = new FutureTask<>(() -> {
            action.run();
            return null;
        });
        new Thread(task).start();
        return task;
    }
}
