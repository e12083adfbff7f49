// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.junit.Assert.*;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Threads that need a class while another thread initialises it. A class serves only once, so each check has its own. */
public class InitializationChecks {
    private static final int ANSWER = 42;
    /** Ample for a running thread to get from a latch to its wait. */
    private static final long SETTLING_MILLIS = 300;

    private static volatile CountDownLatch entered;
    private static volatile CompletableFuture<Integer> answer;

    private interface First {
        int VALUE = awaitAnswer();
    }

    private interface Second {
        int VALUE = awaitAnswer();
    }

    private interface Third {
        int VALUE = awaitAnswer();
    }

    private interface Fourth {
        int VALUE = awaitAnswer();
    }

    private interface Failing {
        int VALUE = awaitAnswer();
    }

    /** The JDK's pollers are such threads: they register for a wake-up, need their own class, and only then park. */
    public void waitersKeepTheirWakeUps() throws Exception {
        holdInitializer(() -> First.VALUE);
        List<Future<Integer>> waiters = startWaiters(1, () -> {
            LockSupport.unpark(Thread.currentThread());
            int value = First.VALUE;
            LockSupport.park();
            return value;
        });
        answer.complete(ANSWER);
        assertAnswered(waiters);
    }

    /** Programs keep their main thread alive with a single park. */
    public void aPlatformThreadGainsNoWakeUp() throws Exception {
        holdInitializer(() -> Second.VALUE);
        Object blocker = new Object();
        Thread waiter = Thread.ofPlatform().start(() -> LockSupport.park(Second.VALUE == ANSWER ? blocker : null));
        Thread.sleep(SETTLING_MILLIS);
        answer.complete(ANSWER);
        while (waiter.isAlive() && LockSupport.getBlocker(waiter) != blocker) {
            Thread.sleep(1);
        }
        waiter.join(SETTLING_MILLIS);
        assertTrue(waiter.isAlive());
        LockSupport.unpark(waiter);
    }

    public void waitersKeepTheirInterrupts() throws Exception {
        holdInitializer(() -> Third.VALUE);
        List<Future<Integer>> waiters = startWaiters(1, () -> {
            Thread.currentThread().interrupt();
            int value = Third.VALUE;
            assertTrue(Thread.interrupted());
            return value;
        });
        answer.complete(ANSWER);
        assertAnswered(waiters);
    }

    public void waitersHoldUpNeitherCarriersNorCollections() throws Exception {
        holdInitializer(() -> Fourth.VALUE);
        List<Future<Integer>> waiters = startWaiters(Runtime.getRuntime().availableProcessors() + 20, () -> Fourth.VALUE);
        System.gc();
        Thread.startVirtualThread(() -> answer.complete(ANSWER));
        assertAnswered(waiters);
    }

    public void waitersLearnOfAFailure() throws Exception {
        holdInitializer(() -> Failing.VALUE);
        List<Future<Integer>> waiters = startWaiters(1, () -> Failing.VALUE);
        answer.cancel(false);
        for (Future<Integer> waiter : waiters) {
            assertEquals(NoClassDefFoundError.class, assertThrows(ExecutionException.class, () -> waiter.get(1, MINUTES)).getCause().getClass());
        }
    }

    private static int awaitAnswer() {
        entered.countDown();
        return answer.join();
    }

    private static void holdInitializer(Callable<Integer> firstUse) throws InterruptedException {
        entered = new CountDownLatch(1);
        answer = new CompletableFuture<>();
        Thread.ofPlatform().start(new FutureTask<>(firstUse));
        assertTrue(entered.await(1, MINUTES));
    }

    private static List<Future<Integer>> startWaiters(int ofEachKind, Callable<Integer> use) throws InterruptedException {
        CountDownLatch running = new CountDownLatch(2 * ofEachKind);
        List<Future<Integer>> waiters = Stream.of(Thread.ofPlatform(), Thread.ofVirtual()).flatMap(kind -> Stream.<Future<Integer>>generate(() -> {
            FutureTask<Integer> task = new FutureTask<>(() -> {
                running.countDown();
                return use.call();
            });
            kind.start(task);
            return task;
        }).limit(ofEachKind)).toList();
        assertTrue(running.await(1, MINUTES));
        Thread.sleep(SETTLING_MILLIS);
        assertTrue(waiters.stream().noneMatch(Future::isDone));
        return waiters;
    }

    private static void assertAnswered(List<Future<Integer>> waiters) throws Exception {
        for (Future<Integer> waiter : waiters) {
            assertEquals(ANSWER, (int) waiter.get(1, MINUTES));
        }
    }
}
