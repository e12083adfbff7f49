// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.support.TestTools;
import org.rvcrypto.graal.test.trace.Footprint;
import org.rvcrypto.graal.test.trace.Tracer;

/**
 * The trace checks of one kernel. A traced call is thousands of times slower than a plain one, so many calls are first made untraced, to
 * find the few that between them reach all the code that any reaches.
 */
final class TraceSweep implements AutoCloseable {
    private static final int LONGEST = 40_000;
    /** The halves of a two-pass kernel have their long calls traced on their own. */
    private static final int LONGEST_OF_A_PAIR = 600;
    private static final int OFFSET_LENGTH = 83;
    private static final long LOG_BUDGET = TestTools.all() ? 100 << 20 : 20 << 20;

    /** A call, but for the seed of its secrets. */
    record Shape(KernelCall.Placement placement, int length, int variant, Inputs.Fill fill) {
    }

    private final KernelUnderTest subject;
    private final Tracer tracer;
    private final Random random = new Random(17);

    TraceSweep(KernelUnderTest subject) throws IOException, InterruptedException {
        this.subject = subject;
        tracer = new Tracer(subject.kernel(), subject.vlen());
    }

    /**
     * The calls that reach new code; a few offsets; then, while the budget lasts, those calls again with other placements and variants.
     */
    void run() throws IOException, InterruptedException {
        List<Shape> telling = scout();
        for (Shape shape : telling) {
            check(shape);
        }
        for (int gap : new int[] {1, 2, 4, 8}) {
            checkAccesses(any(new KernelCall.Placement(false, gap, 0), OFFSET_LENGTH));
            checkAccesses(any(new KernelCall.Placement(false, 0, gap), OFFSET_LENGTH));
        }
        long end = tracer.bytesLogged() + LOG_BUDGET;
        for (int i = 0; tracer.bytesLogged() < end && i < (TestTools.all() ? 1000 : 200); i++) {
            check(any(anywhere(), telling.get(Math.floorMod(-1 - i, telling.size())).length() + random.nextInt(32)));
        }
    }

    /** Where the kernel promises constant time, the call is made again with random secrets, and must leave the same footprint. */
    void check(Shape shape) throws IOException {
        Footprint footprint = checkAccesses(shape);
        if (subject.kernel().timing() != Timing.TABLES) {
            Footprint other = checkAccesses(new Shape(shape.placement(), shape.length(), shape.variant(), Inputs.Fill.RANDOM), ~shape.variant());
            try {
                footprint.assertSameAs(other);
            } catch (AssertionError e) {
                throw blame(shape, e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        tracer.close();
    }

    Footprint checkAccesses(Shape shape) throws IOException {
        return checkAccesses(shape, shape.variant());
    }

    private Footprint checkAccesses(Shape shape, long seed) throws IOException {
        KernelCall call = call(tracer.machine(), shape, seed);
        try {
            return tracer.check(call);
        } catch (AssertionError e) {
            throw blame(shape, e);
        }
    }

    /** QEMU logs a block of code when it translates it, so its log grows exactly when a call goes where none has gone. Shortest first. */
    private List<Shape> scout() throws IOException, InterruptedException {
        int longest = subject.kernel().name().contains("+") && !TestTools.all() ? LONGEST_OF_A_PAIR : LONGEST;
        List<Shape> telling = new ArrayList<>();
        Path log = Files.createTempFile("rvcrypto-blocks", null);
        try (Machine machine = subject.start("-d", "in_asm", "-dfilter", Machine.CODE_ADDRESS + "+" + Integer.MAX_VALUE, "-D", log.toString())) {
            for (int length = 0; length <= longest; length += 1 + length / 16) {
                for (int repeat = 0; repeat < (length < 2000 ? 3 : 1); repeat++) {
                    Shape shape = any(anywhere(), length);
                    long known = Files.size(log);
                    call(machine, shape, shape.variant());
                    if (Files.size(log) > known) {
                        telling.add(shape);
                    }
                }
            }
        } finally {
            Files.delete(log);
        }
        return telling;
    }

    private KernelCall call(Machine machine, Shape shape, long seed) {
        return subject.check(machine, shape.placement(), shape.length(), shape.variant(), shape.fill(), seed);
    }

    private Shape any(KernelCall.Placement placement, int length) {
        return new Shape(placement, length, random.nextInt(1000), Inputs.Fill.values()[random.nextInt(Inputs.Fill.values().length)]);
    }

    /** Half of the buffers are aligned to 4 or more, since those often have paths of their own. */
    private KernelCall.Placement anywhere() {
        IntSupplier offset = () -> random.nextBoolean() ? 4 * random.nextInt(4) : random.nextInt(16);
        return new KernelCall.Placement(false, offset.getAsInt(), offset.getAsInt());
    }

    private AssertionError blame(Shape shape, AssertionError cause) {
        return new AssertionError(subject + ", " + shape + ": " + cause.getMessage(), cause);
    }
}
