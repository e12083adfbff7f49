// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.invoke.VarHandle;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.junit.Test;
import org.rvcrypto.graal.test.support.Profile;

/**
 * QEMU on x86 hides a missing fence, so this reads the code. The sequences are those of the ISA manual's mapping for C11, where volatile is
 * seq_cst. Two are stronger, for the sake of HotSpot's own volatile loads: the fence behind a volatile store, and the acquire bit of its sc.
 */
public class FenceTest {
    private static final Unsafe U = Unsafe.getUnsafe();
    private static final HostCompiler COMPILER = new HostCompiler(Profile.extensionsOf("gc"));

    private volatile long shared;

    private record Frozen(int value) {
    }

    @Test
    public void loads() throws Exception {
        assertOrder("loads", "lb", "lh", "fence r, rw", "fence rw, rw", "lw", "fence r, rw");
    }

    static long loads(long at) {
        return U.getByteOpaque(null, at) + U.getShortAcquire(null, at + 8) + U.getIntVolatile(null, at + 16);
    }

    @Test
    public void stores() throws Exception {
        assertOrder("stores", "sb", "fence rw, w", "sh", "fence rw, w", "sw", "fence rw, rw");
    }

    static void stores(long at, int value) {
        U.putByteOpaque(null, at, (byte) value);
        U.putShortRelease(null, at + 8, (short) value);
        U.putIntVolatile(null, at + 16, value);
    }

    @Test
    public void volatileField() throws Exception {
        assertOrder("increment", "fence rw, rw", "ld", "fence r, rw", "fence rw, w", "sd", "fence rw, rw");
    }

    void increment() {
        shared++;
    }

    @Test
    public void fences() throws Exception {
        assertOrder("fences", "fence r, rw", "sb", "fence rw, w", "sh", "fence rw, rw", "sw", "fence w, w");
    }

    static void fences(long at) {
        VarHandle.acquireFence();
        U.putByte(at, (byte) 1);
        VarHandle.releaseFence();
        U.putShort(at + 8, (short) 1);
        VarHandle.fullFence();
        U.putInt(at + 16, 1);
        VarHandle.storeStoreFence();
    }

    @Test
    public void compareAndExchange() throws Exception {
        assertOrder("exchanges", "lr.d.aqrl", "sc.d.aqrl", "lr.w.aq", "sc.w", "lr.w", "sc.w.rl", "lr.w.aqrl", "sc.w.aqrl");
    }

    static long exchanges(long at, int value) {
        return U.compareAndExchangeLong(null, at, 1, value) + U.compareAndExchangeIntAcquire(null, at + 8, 1, value)
                + U.compareAndExchangeIntRelease(null, at + 16, 1, value) + U.compareAndExchangeByte(null, at + 25, (byte) 1, (byte) value);
    }

    @Test
    public void addAndSwap() throws Exception {
        assertOrder("updates", "amoadd.w.aqrl", "amoswap.d.aqrl", "lr.w.aqrl", "sc.w.aqrl");
    }

    static long updates(long at, int value) {
        return U.getAndAddInt(null, at, value) + U.getAndSetLong(null, at + 8, value) + U.getAndAddShort(null, at + 18, (short) value);
    }

    @Test
    public void finalFieldsAreWrittenBeforeTheObjectGetsOut() throws Exception {
        List<String> order = order(Listing.body(COMPILER, FenceTest.class, "freeze"));
        assertTrue(order.toString(), order.getLast().matches("fence r?w, r?w") && order.contains("sw"));
    }

    static Object freeze(int value) {
        return new Frozen(value);
    }

    @Test
    public void monitorsAcquireAndRelease() throws Exception {
        List<String> atomics = order(Listing.whole(COMPILER, FenceTest.class, "lock")).stream().filter(each -> each.matches("(lr|sc)\\..*")).toList();
        assertTrue(atomics.toString(), atomics.size() >= 4 && atomics.stream().allMatch(each -> each.endsWith(".aqrl")));
    }

    static void lock(int[] counter) {
        synchronized (counter) {
            counter[0]++;
        }
    }

    private static void assertOrder(String method, String... expected) throws Exception {
        assertEquals(List.of(expected), order(Listing.body(COMPILER, FenceTest.class, method)));
    }

    /** The fences, and the mnemonics of all accesses but those to the stack. */
    private static List<String> order(List<String> lines) {
        return lines.stream().filter(line -> line.startsWith("fence") || line.endsWith(")") && !line.endsWith("(sp)") && !line.contains("jalr"))
                .map(line -> line.startsWith("fence") ? line : Listing.mnemonic(line)).toList();
    }
}
