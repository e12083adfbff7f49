// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.fail;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import org.rvcrypto.graal.test.jvm.Vm;

/** GCM on direct buffers, where the kernel works on the buffers' own memory. */
public class DirectBufferChecks {
    private static final int RECORD = 16 << 10;
    private static final int TAG = 16;
    private static final List<Layout> LAYOUTS = List.of(Layout.DIRECT, Layout.DIRECT_IN_PLACE, Layout.DIRECT_OUTPUT_BEFORE);

    private final LongSupplier calls = Vm.counter(Operation.GCM.intrinsic);

    public void aRecordTakesOneKernelCallOrTwo() throws Exception {
        Roots.await(Operation.GCM);
        Random random = new Random(Workloads.SEED);
        for (Message message : Workloads.records()) {
            for (Layout layout : LAYOUTS) {
                Call call = new Call(message, layout, random);
                long before = calls.getAsLong();
                Answers.check(message, call, call.run());
                assertEquals(call.toString(), message.operation().decrypts() && layout.sharesMemory() ? 2 : 1, calls.getAsLong() - before);
            }
        }
    }

    public void deoptimizationInTheMiddleOfADirectBuffer() throws Exception {
        for (Message message : Workloads.multiMegabyte()) {
            if (message.operation().intrinsic.equals(Operation.GCM.intrinsic)) {
                new DisturbedChecks().interrupt(message, Layout.DIRECT_IN_PLACE, Vm::deoptimizeFrames);
            }
        }
    }

    public void aBadBufferThrowsBeforeItIsTouched() throws Exception {
        ByteBuffer plain = ByteBuffer.allocateDirect(RECORD);
        ByteBuffer sealed = ByteBuffer.allocateDirect(RECORD + TAG);
        assertThrows(ReadOnlyBufferException.class, () -> sealer().doFinal(plain.clear(), sealed.asReadOnlyBuffer()));
        assertThrows(ShortBufferException.class, () -> sealer().doFinal(plain.clear(), sealed.slice(0, RECORD / 2)));
        assertEquals(ByteBuffer.allocate(RECORD + TAG), sealed);
        Arena arena = Arena.ofConfined();
        ByteBuffer closed = arena.allocate(RECORD + TAG).asByteBuffer();
        arena.close();
        assertThrows(IllegalStateException.class, () -> sealer().doFinal(closed.slice(0, RECORD), sealed));
        try (Arena open = Arena.ofConfined()) {
            // It could not close if the failed call still held it.
            assertThrows(IllegalStateException.class, () -> sealer().doFinal(open.allocate(RECORD).asByteBuffer(), closed));
        }
    }

    /** The JDK's pieces of 512 bytes show that the file's memory was copied. */
    public void aMappedFileStaysWithTheJdk() throws Exception {
        Roots.await(Operation.GCM);
        try (FileChannel file = FileChannel.open(Files.write(Path.of("mapped"), new byte[RECORD]))) {
            ByteBuffer sealed = ByteBuffer.allocateDirect(RECORD + TAG);
            long before = calls.getAsLong();
            sealer().doFinal(file.map(FileChannel.MapMode.READ_ONLY, 0, RECORD), sealed);
            assertEquals(RECORD / 512, calls.getAsLong() - before);
            assertEquals(ByteBuffer.wrap(sealer().doFinal(new byte[RECORD])), sealed.flip());
        }
    }

    /** The closer may get no CPU until the call is over, or come between its bulk and its tag. */
    public void anArenaCannotCloseUnderTheKernel() throws Exception {
        Roots.await(Operation.GCM);
        for (int attempt = 0; attempt < 100; attempt++) {
            Arena arena = Arena.ofShared();
            ByteBuffer memory = arena.allocate(4 * Workloads.MIB + TAG).asByteBuffer();
            Cipher sealer = sealer();
            long before = calls.getAsLong();
            FutureTask<Integer> sealing = new FutureTask<>(() -> sealer.update(memory.slice(0, 4 * Workloads.MIB), memory));
            new Thread(sealing).start();
            while (calls.getAsLong() == before && !sealing.isDone()) {
                LockSupport.parkNanos(100_000);
            }
            try {
                arena.close();
            } catch (IllegalStateException e) {
                assertEquals(4 * Workloads.MIB, (int) sealing.get());
                arena.close();
                return;
            }
            sealing.get();
        }
        fail("the arena was never held");
    }

    private static Cipher sealer() throws GeneralSecurityException {
        return new Message(Operation.GCM, 16, RECORD, Message.Fill.RANDOM, 3).cipher(Cipher.ENCRYPT_MODE);
    }
}
