// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import org.rvcrypto.graal.test.jvm.Vm;

/** The kernels on memory that an arena can take away. It is so large that the C library unmaps it, and a late access would crash. */
public class ArenaChecks {
    private static final int BYTES = 40 * Workloads.MIB;
    private static final int ATTEMPTS = 20;
    private static final List<ApiUse> ON_THE_BUFFER = List.of(ApiUse.GCM, ApiUse.GCM_DECRYPT, ApiUse.POLY1305);

    public void aClosedOrForeignArenaIsRefused() throws Exception {
        for (ApiUse operation : ON_THE_BUFFER) {
            Roots.await(operation);
            Arena arena = Arena.ofConfined();
            ByteBuffer buffer = arena.allocate(4096).asByteBuffer();
            FutureTask<?> foreign = inAnotherThread(operation, buffer);
            assertEquals(WrongThreadException.class, assertThrows(ExecutionException.class, foreign::get).getCause().getClass());
            arena.close();
            assertThrows(IllegalStateException.class, () -> process(operation, buffer));
        }
    }

    public void closingInTheMiddleOfACallThrows() throws Exception {
        for (ApiUse operation : ON_THE_BUFFER) {
            Roots.await(operation);
            int attempt = 0;
            while (!refusesToCloseDuring(operation)) {
                assertTrue(operation + " was never caught in the middle", ++attempt < ATTEMPTS);
            }
        }
    }

    /** The JDK works on a copy of this message, and then finds the arena gone. Its buffer's position shows when it has read it. */
    public void closingInTheMiddleOfChaCha20Poly1305() throws Exception {
        Arena arena = Arena.ofShared();
        ByteBuffer source = arena.allocate(BYTES).asByteBuffer().limit(8 * Workloads.MIB);
        ByteBuffer target = source.duplicate();
        Cipher cipher = new Message(ApiUse.CHACHA20_POLY1305, 32, 0, Message.Fill.ZEROS, 0).cipher(Cipher.ENCRYPT_MODE);
        FutureTask<?> call = new FutureTask<>(() -> cipher.update(source, target));
        new Thread(call).start();
        awaitMore(source::position, 0, call);
        arena.close();
        assertEquals(IllegalStateException.class, assertThrows(ExecutionException.class, call::get).getCause().getClass());
    }

    private static boolean refusesToCloseDuring(ApiUse operation) throws Exception {
        Arena arena = Arena.ofShared();
        LongSupplier calls = Vm.counter(operation == ApiUse.GCM_DECRYPT ? ApiUse.GMAC.intrinsic : operation.intrinsic);
        long before = calls.getAsLong();
        FutureTask<?> call = inAnotherThread(operation, arena.allocate(BYTES).asByteBuffer());
        awaitMore(calls, before, call);
        try {
            arena.close();
            return false;
        } catch (IllegalStateException refused) {
            call.get();
            // This shows that the call let go of it.
            arena.close();
            return true;
        }
    }

    private static void awaitMore(LongSupplier calls, long before, Future<?> call) {
        while (calls.getAsLong() <= before && !call.isDone()) {
            LockSupport.parkNanos(100_000);
        }
    }

    private static FutureTask<?> inAnotherThread(ApiUse operation, ByteBuffer buffer) {
        FutureTask<?> task = new FutureTask<>(() -> {
            process(operation, buffer);
            return null;
        });
        new Thread(task).start();
        return task;
    }

    private static void process(ApiUse operation, ByteBuffer buffer) throws GeneralSecurityException {
        Message message = new Message(operation, 32, 0, Message.Fill.ZEROS, 0);
        Cipher cipher = message.cipher(operation.decrypts() ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE);
        if (operation.onlyReads()) {
            cipher.updateAAD(buffer);
        } else if (operation.decrypts()) {
            try {
                cipher.doFinal(buffer.duplicate(), buffer);
                fail("zeros passed for a tag");
            } catch (AEADBadTagException expected) {
                assertEquals(0, buffer.position());
            }
        } else {
            cipher.update(buffer.duplicate(), buffer);
        }
    }
}
