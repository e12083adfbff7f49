// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.fail;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.zip.Checksum;
import javax.crypto.Cipher;

/** One message, laid out in memory between margins that must stay as they are. */
final class Call {
    static final int MARGIN = 64;

    private static final byte UNTOUCHED = 0x5a;
    /** For a tag or padding. */
    private static final int GROWTH = 16;

    private final Message message;
    private final Layout layout;
    private final ByteBuffer source;
    private final ByteBuffer target;
    private final int sourceStart;
    private final int sourceEnd;
    private final int targetStart;
    private Checksum checksum;
    private Cipher cipher;

    /** The random numbers choose the alignment and the overlap. */
    Call(Message message, Layout layout, Random random) throws GeneralSecurityException {
        this.message = message;
        this.layout = layout;
        byte[] input = message.input();
        sourceStart = MARGIN + random.nextInt(16);
        sourceEnd = sourceStart + input.length;
        targetStart = layout.sharesMemory() ? sourceStart + layout.shift(random) : MARGIN + random.nextInt(16);
        source = allocate(input.length, layout.readsDirect()).put(sourceStart, input);
        target = layout.sharesMemory() ? source.duplicate() : allocate(message.operation().onlyReads() ? 0 : input.length, layout.writesDirect());
    }

    /** Sets the key up ahead of {@link #run}, for a caller that counts the kernel calls of the message alone. */
    void start() throws GeneralSecurityException {
        if (message.operation().transformation == null) {
            checksum = message.checksum();
        } else if (cipher == null) {
            cipher = message.cipher(message.operation().decrypts() ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE);
        }
    }

    /** Gives the whole input to one call. */
    long run() throws GeneralSecurityException {
        return run(() -> Integer.MAX_VALUE);
    }

    /** Gives the input in updates of these lengths, and returns a digest of the result. */
    long run(IntSupplier updates) throws GeneralSecurityException {
        ApiUse operation = message.operation();
        start();
        target.position(targetStart);
        int at = sourceStart;
        do {
            int length = Math.min(updates.getAsInt(), sourceEnd - at);
            ByteBuffer piece = (layout == Layout.READ_ONLY ? source.asReadOnlyBuffer() : source.duplicate()).limit(at + length).position(at);
            at += length;
            if (operation.onlyReads()) {
                absorb(piece);
            } else {
                transform(piece, at == sourceEnd);
            }
        } while (at < sourceEnd);

        assertUntouchedOutside(target, layout.sharesMemory() ? Math.min(sourceStart, targetStart) : targetStart,
                layout.sharesMemory() ? Math.max(sourceEnd, target.position()) : target.position());
        if (checksum != null) {
            return checksum.getValue();
        }
        return digest(operation.onlyReads() ? ByteBuffer.wrap(cipher.doFinal()) : target.flip().position(targetStart));
    }

    private void absorb(ByteBuffer piece) {
        if (checksum != null && layout.usesArrays()) {
            checksum.update(piece.array(), piece.position(), piece.remaining());
        } else if (checksum != null) {
            checksum.update(piece);
        } else if (layout.usesArrays()) {
            cipher.updateAAD(piece.array(), piece.position(), piece.remaining());
        } else {
            cipher.updateAAD(piece);
        }
    }

    private void transform(ByteBuffer piece, boolean last) throws GeneralSecurityException {
        if (layout.usesArrays()) {
            int at = target.position();
            target.position(at + (last ? cipher.doFinal(piece.array(), piece.position(), piece.remaining(), target.array(), at)
                    : cipher.update(piece.array(), piece.position(), piece.remaining(), target.array(), at)));
        } else if (last) {
            cipher.doFinal(piece, target);
        } else {
            cipher.update(piece, target);
        }
    }

    private ByteBuffer allocate(int length, boolean direct) {
        int capacity = length + GROWTH + 3 * MARGIN;
        ByteBuffer buffer = direct ? ByteBuffer.allocateDirect(capacity) : ByteBuffer.allocate(capacity);
        byte[] margin = new byte[Math.min(capacity, 4 * MARGIN)];
        Arrays.fill(margin, UNTOUCHED);
        return buffer.put(0, margin).put(capacity - margin.length, margin);
    }

    private void assertUntouchedOutside(ByteBuffer buffer, int start, int end) {
        for (int at = 0; at < buffer.capacity(); at++) {
            if (at >= start && at < end) {
                at = end - 1;
            } else if (buffer.get(at) != UNTOUCHED) {
                fail(this + " wrote byte " + at + ", outside " + start + " to " + end);
            }
        }
    }

    /** Every step is a bijection, so no single wrong word goes unnoticed. It uses no intrinsic under test. */
    static long digest(ByteBuffer bytes) {
        long digest = bytes.order(ByteOrder.LITTLE_ENDIAN).remaining();
        while (bytes.hasRemaining()) {
            digest = Long.rotateLeft((digest ^ (bytes.remaining() >= Long.BYTES ? bytes.getLong() : bytes.get())) * 0x9e3779b97f4a7c15L, 29);
        }
        return digest;
    }

    @Override
    public String toString() {
        return message + " " + layout + " from " + sourceStart + " to " + targetStart;
    }
}
