// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import static com.oracle.svm.core.Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE;

import com.oracle.svm.core.AlwaysInline;
import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.UnmanagedMemoryUtil;
import jdk.graal.compiler.word.Word;
import org.graalvm.word.Pointer;
import org.graalvm.word.UnsignedWord;

/**
 * Copies and fills that make no misaligned access, which many RISC-V cores leave to a trap handler. An element whose size divides both
 * addresses and the length is never torn. A copy may read all of each aligned word that its source touches.
 */
public final class AlignedMemory {
    private static final int WORD = Long.BYTES;
    /** A shorter range is not worth aligning. */
    private static final int SHORT = 2 * WORD;

    /** Up to here, a plain loop over aligned words beats a call of the kernel. */
    private static final int FEW_WORDS = 8 * WORD;

    private AlignedMemory() {
    }

    /** For a destination below the source, or apart from it. */
    @AlwaysInline("Most copies are a few aligned words.")
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    static void copyUpwards(Pointer from, Pointer to, long size) {
        if (((from.rawValue() | to.rawValue() | size) & WORD - 1) == 0 && size <= FEW_WORDS) {
            for (long done = 0; done != size; done += WORD) {
                at(to, done).writeLong(0, at(from, done).readLong(0));
            }
        } else {
            copyAnyUpwards(from, to, size);
        }
    }

    @Uninterruptible(reason = "The addresses may lie in objects.")
    private static void copyAnyUpwards(Pointer from, Pointer to, long size) {
        long head = size < SHORT ? size : -to.rawValue() & WORD - 1;
        long words = size - head & -WORD;
        copyUnits(from, to, head, false);
        if (words != 0) {
            copyLongs(from.rawValue() + head, to.rawValue() + head, words / WORD);
            copyUnits(at(from, head + words), at(to, head + words), size - head - words, false);
        }
    }

    @Uninterruptible(reason = "The addresses may lie in objects.")
    static void copyDownwards(Pointer from, Pointer to, long size) {
        if (to.subtract(from).aboveOrEqual(Word.unsigned(size))) {
            copyUpwards(from, to, size);
            return;
        }
        long head = size < SHORT ? size : -to.rawValue() & WORD - 1;
        long words = size - head & -WORD;
        if (words != 0) {
            copyUnits(at(from, head + words), at(to, head + words), size - head - words, true);
            copyWordsDownwards(at(from, head), at(to, head), words);
        }
        copyUnits(from, to, head, true);
    }

    /** To aligned words. A source that is not aligned gives each of them the parts of two words. */
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    private static void copyWordsDownwards(Pointer from, Pointer to, long size) {
        int skew = (int) from.rawValue() & WORD - 1;
        if (skew == 0) {
            UnmanagedMemoryUtil.copyLongsBackward(from, to, Word.unsigned(size));
            return;
        }
        int shift = skew * Byte.SIZE;
        Pointer source = at(from, size - skew);
        Pointer next = at(to, size);
        long higher = source.readLong(0);
        do {
            source = source.subtract(WORD);
            next = next.subtract(WORD);
            long lower = source.readLong(0);
            next.writeLong(0, lower >>> shift | higher << -shift);
            higher = lower;
        } while (next.notEqual(to));
    }

    /** For a signal's handler. QEMU's user mode does not save the vector registers of the kernel that the signal has stopped. */
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    static void copyWithoutVectors(Pointer from, Pointer to, UnsignedWord size) {
        for (long done = 0; done < size.rawValue(); done++) {
            at(to, done).writeByte(0, at(from, done).readByte(0));
        }
    }

    /** A plugin makes it a call of the kernel for {@code COPY_LONGS}, and the next of that for {@code FILL_LONGS}. */
    private static native void copyLongs(long from, long to, long count);

    private static native void fillLongs(long to, int count, long value);

    /** Less than two words, in the largest units that the addresses and the size allow. */
    @AlwaysInline("The direction is a constant.")
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    private static void copyUnits(Pointer from, Pointer to, long size, boolean downwards) {
        int length = (int) size;
        long bits = from.rawValue() | to.rawValue() | size;
        if ((bits & 1) != 0) {
            for (int done = 0; done < length; done++) {
                int offset = downwards ? length - done - 1 : done;
                to.writeByte(offset, from.readByte(offset));
            }
        } else if ((bits & Short.BYTES) != 0) {
            for (int done = 0; done < length; done += Short.BYTES) {
                int offset = downwards ? length - done - Short.BYTES : done;
                to.writeShort(offset, from.readShort(offset));
            }
        } else if ((bits & Integer.BYTES) != 0) {
            for (int done = 0; done < length; done += Integer.BYTES) {
                int offset = downwards ? length - done - Integer.BYTES : done;
                to.writeInt(offset, from.readInt(offset));
            }
        } else if (length != 0) {
            to.writeLong(0, from.readLong(0));
        }
    }

    @Uninterruptible(reason = "The addresses may lie in objects.")
    static void fill(Pointer to, long size, byte value) {
        long pattern = (value & 0xffL) * 0x0101_0101_0101_0101L;
        long done = 0;
        while (done < size) {
            Pointer next = at(to, done);
            long left = size - done;
            // The unit is the lowest bit that is set.
            long bits = next.rawValue() | (left < WORD ? left : 0);
            if ((bits & 1) != 0) {
                next.writeByte(0, value);
                done++;
            } else if ((bits & Short.BYTES) != 0) {
                next.writeShort(0, (short) pattern);
                done += Short.BYTES;
            } else if ((bits & Integer.BYTES) != 0) {
                next.writeInt(0, (int) pattern);
                done += Integer.BYTES;
            } else {
                int longs = left / WORD > Integer.MAX_VALUE ? Integer.MAX_VALUE : (int) (left / WORD);
                fillLongs(next.rawValue(), longs, pattern);
                done += (long) longs * WORD;
            }
        }
    }

    /** Reverses the bytes of each element in place. */
    @Uninterruptible(reason = "The addresses may lie in objects.")
    static void swapElements(Pointer start, long size, int elementSize) {
        for (long done = 0; done < size; done += elementSize) {
            Pointer element = at(start, done);
            for (int low = 0; low < elementSize / 2; low++) {
                int high = elementSize - 1 - low;
                byte kept = element.readByte(low);
                element.writeByte(low, element.readByte(high));
                element.writeByte(high, kept);
            }
        }
    }

    @AlwaysInline("It is one addition.")
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    private static Pointer at(Pointer base, long offset) {
        return base.add(Word.unsigned(offset));
    }
}
