// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue.selftest;

import java.util.Arrays;

/**
 * One kernel's run through the cases of its routine. A case lays out buffers, calls the kernel, and records all of that memory, with the
 * inputs and the gaps between them, in one fingerprint (64-bit FNV-1a).
 *
 * <p>In a native image this package runs inside the first call of an intrinsic, so it uses none itself.
 */
public final class Trial {
    public static final int MEMORY_BYTES = 12 * 1024;
    public static final int REGISTERS = 8;

    private static final int GAP = 16;
    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final Subject subject;
    private final long base;
    private final byte[] memory = new byte[MEMORY_BYTES];
    private int used = GAP;
    private long random = 1;
    private long fingerprint = FNV_OFFSET;

    public Trial(Subject subject) {
        this.subject = subject;
        this.base = subject.address();
    }

    public long fingerprint() {
        return fingerprint;
    }

    boolean gave(long answer) {
        return fingerprint == answer;
    }

    /** The address of a new buffer, which starts {@code skew} bytes behind a multiple of 8. */
    long zeros(int length, int skew) {
        int start = used + skew;
        used = start + length + GAP & -Long.BYTES;
        if (used > MEMORY_BYTES) {
            throw new IllegalStateException("a case of the self-test outgrows its memory");
        }
        return base + start;
    }

    /** All bits set, which makes every sum carry. */
    long ones(int length, int skew) {
        long address = zeros(length, skew);
        fill(address, length, -1);
        return address;
    }

    /** The top bytes of Knuth's MMIX generator. */
    long noise(int length, int skew) {
        long address = zeros(length, skew);
        long state = random;
        for (int at = index(address), end = at + length; at < end; at++) {
            state = state * 6364136223846793005L + 1442695040888963407L;
            memory[at] = (byte) (state >>> 56);
        }
        random = state;
        return address;
    }

    /** The same bytes as those of an earlier buffer. */
    long copy(long original, int length, int skew) {
        long address = zeros(length, skew);
        System.arraycopy(memory, index(original), memory, index(address), length);
        return address;
    }

    void fill(long address, int length, int value) {
        Arrays.fill(memory, index(address), index(address) + length, (byte) value);
    }

    /** An unsigned little-endian number. */
    long get(long address, int bytes) {
        long value = 0;
        for (int i = bytes - 1; i >= 0; i--) {
            value = value << Byte.SIZE | memory[index(address) + i] & 0xff;
        }
        return value;
    }

    void put(long address, int bytes, long value) {
        for (int i = 0; i < bytes; i++) {
            memory[index(address) + i] = (byte) (value >>> Byte.SIZE * i);
        }
    }

    /** Calls the kernel and records nothing, for a case that must first tidy what the contract leaves open. */
    int call(long... arguments) {
        return subject.call(Arrays.copyOf(arguments, REGISTERS), memory, used);
    }

    /** The usual end of a case. */
    void run(long... arguments) {
        call(arguments);
        record(0);
    }

    void runForResult(long... arguments) {
        record(call(arguments));
    }

    /** Ends a case, and gives its buffers up. */
    void record(int result) {
        put(base, Integer.BYTES, result);
        long hash = fingerprint;
        for (int at = 0; at < used; at++) {
            hash = (hash ^ memory[at] & 0xff) * FNV_PRIME;
            memory[at] = 0;
        }
        fingerprint = hash;
        used = GAP;
    }

    private int index(long address) {
        return (int) (address - base);
    }
}
