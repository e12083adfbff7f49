// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.selftest;

import java.util.Arrays;

/**
 * One kernel's run through the cases of its routine. A case lays out buffers, calls the kernel, and records all of that memory, with the
 * inputs and the gaps between them, in one fingerprint.
 *
 * <p>A self-test runs inside the first call of an intrinsic, so it uses none itself. A JVM interprets it, so it works on whole words.
 */
public final class Trial {

    public static final int REGISTERS = 8;
    /** Times a byte, that byte in all eight places. */
    public static final long EACH_BYTE = 0x0101010101010101L;

    private static final int GAP = 16;
    /** Those of Knuth's MMIX generator. */
    private static final long MULTIPLIER = 6364136223846793005L;
    private static final long INCREMENT = 1442695040888963407L;

    private final Subject subject;
    private final long base;
    private final long[] memory;
    private int used = GAP;
    private long random = 1;
    private long fingerprint = 1;

    private Trial(Subject subject, int bytes) {
        memory = new long[bytes / Long.BYTES];
        this.subject = subject;
        this.base = subject.address();
    }

    public static long fingerprint(Cases cases, Subject subject) {
        Trial trial = new Trial(subject, cases.memoryBytes());
        cases.run(trial);
        return trial.fingerprint;
    }

    /** The address of a new buffer, which starts {@code skew} bytes behind a multiple of 8. */
    public long zeros(int length, int skew) {
        int start = used + skew;
        used = start + length + GAP & -Long.BYTES;
        if (used > memory.length * Long.BYTES) {
            throw new IllegalStateException("a case of the self-test outgrows its memory");
        }
        return base + start;
    }

    /** All bits set, which makes every sum carry. */
    public long ones(int length, int skew) {
        long address = zeros(length, skew);
        fill(address, length, -1);
        return address;
    }

    /** The rest of its first and its last word is noise too. */
    public long noise(int length, int skew) {
        long address = zeros(length, skew);
        long state = random;
        for (int at = word(address), last = word(address + length - 1); at <= last; at++) {
            state = state * MULTIPLIER + INCREMENT;
            memory[at] = state ^ state >>> Integer.SIZE;
        }
        random = state;
        return address;
    }

    /** The same bytes as those of an earlier buffer, and of the rest of its last word. */
    public long copy(long original, int length, int skew) {
        long address = zeros(length, skew);
        for (int at = 0; at < length; at += Long.BYTES) {
            put(address + at, Long.BYTES, get(original + at, Long.BYTES));
        }
        return address;
    }

    public void fill(long address, int length, int value) {
        long bytes = (value & 0xff) * EACH_BYTE;
        int head = Math.min(length, (int) -address & Long.BYTES - 1);
        int tail = (length - head) % Long.BYTES;
        put(address, head, bytes);
        Arrays.fill(memory, word(address + head), word(address + length - tail), bytes);
        put(address + length - tail, tail, bytes);
    }

    /** An unsigned little-endian number. */
    public long get(long address, int bytes) {
        int shift = (int) address * Byte.SIZE & Long.SIZE - 1;
        long value = memory[word(address)] >>> shift;
        if (shift + bytes * Byte.SIZE > Long.SIZE) {
            value |= memory[word(address) + 1] << -shift;
        }
        return value & mask(bytes);
    }

    public void put(long address, int bytes, long value) {
        int shift = (int) address * Byte.SIZE & Long.SIZE - 1;
        long change = get(address, bytes) ^ value & mask(bytes);
        memory[word(address)] ^= change << shift;
        if (shift + bytes * Byte.SIZE > Long.SIZE) {
            memory[word(address) + 1] ^= change >>> -shift;
        }
    }

    /** Calls the kernel and records nothing, for a case that must first tidy what the contract leaves open. */
    public int call(long... arguments) {
        return subject.call(Arrays.copyOf(arguments, REGISTERS), memory, used);
    }

    /** The usual end of a case. */
    public void run(long... arguments) {
        call(arguments);
        record(0);
    }

    public void runForResult(long... arguments) {
        record(call(arguments));
    }

    /** Ends a case, and gives its buffers up. Each step of the hash can be undone, so no single wrong word is ever missed. */
    public void record(int result) {
        memory[0] ^= result;
        long hash = fingerprint;
        for (int at = 0, end = used / Long.BYTES; at < end; at++) {
            hash = (hash ^ hash >>> Integer.SIZE ^ memory[at]) * MULTIPLIER;
            memory[at] = 0;
        }
        fingerprint = hash;
        used = GAP;
    }

    private int word(long address) {
        return (int) (address - base) >> 3;
    }

    private static long mask(int bytes) {
        return bytes == Long.BYTES ? -1 : (1L << bytes * Byte.SIZE) - 1;
    }
}
