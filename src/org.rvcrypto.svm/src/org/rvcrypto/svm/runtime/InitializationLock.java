// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.locks.VMCondition;
import com.oracle.svm.core.locks.VMMutex;
import com.oracle.svm.core.posix.headers.Sched;
import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The lock on a class's state of initialisation. Waiting on a plain ReentrantLock takes the thread's permit to run, so the thread's next park may
 * never return. The JDK's pollers for virtual threads start while their own class is being initialised, and would hang in this way.
 */
@SuppressWarnings("serial")
final class InitializationLock extends ReentrantLock {
    private static final VMMutex WAITERS = new VMMutex("initializationWaiters");
    /** One serves all classes, since a waiter looks at its own class again. */
    private static final VMCondition SOME_CLASS_FINISHED = new VMCondition(WAITERS);

    /** Holders only read or change the state. An initialiser runs without the lock. */
    @Override
    public void lock() {
        while (!tryLock()) {
            Sched.sched_yield();
        }
    }

    @Override
    public Condition newCondition() {
        return new Finished(super.newCondition());
    }

    /** SubstrateVM calls only the first two methods. */
    private final class Finished implements Condition {
        private final Condition forVirtualThreads;

        Finished(Condition forVirtualThreads) {
            this.forVirtualThreads = forVirtualThreads;
        }

        @Override
        public void awaitUninterruptibly() {
            if (Thread.currentThread().isVirtual()) {
                // Only parking frees the carrier. The permit may be one too many, as it is after any sleep of a virtual thread.
                forVirtualThreads.awaitUninterruptibly();
                LockSupport.unpark(Thread.currentThread());
                return;
            }
            WAITERS.lock();
            try {
                unlock();
                SOME_CLASS_FINISHED.block();
            } finally {
                WAITERS.unlock();
            }
            lock();
        }

        @Override
        public void signalAll() {
            forVirtualThreads.signalAll();
            WAITERS.lock();
            SOME_CLASS_FINISHED.broadcast();
            WAITERS.unlock();
        }

        @Override
        public void signal() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void await() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean await(long time, TimeUnit unit) {
            throw new UnsupportedOperationException();
        }

        @Override
        public long awaitNanos(long nanos) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean awaitUntil(Date deadline) {
            throw new UnsupportedOperationException();
        }
    }
}
