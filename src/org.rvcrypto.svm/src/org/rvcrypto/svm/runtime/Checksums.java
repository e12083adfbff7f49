// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import jdk.graal.compiler.word.Word;
import org.graalvm.word.Pointer;

/** Java in place of the JDK's calls into zlib. It serves single bytes, and everything while an intrinsic is switched off. */
final class Checksums {
    @TargetClass(CRC32.class)
    static final class InCrc32 {
        private InCrc32() {
        }

        @Substitute
        static int update(int crc, int value) {
            return ~(CRC_OF_BYTE[(~crc ^ value) & 0xff] ^ ~crc >>> Byte.SIZE);
        }

        @Substitute
        static int updateBytes0(int crc, byte[] data, int offset, int length) {
            int result = crc;
            for (int i = 0; i < length; i++) {
                result = update(result, data[offset + i]);
            }
            return result;
        }

        @Substitute
        static int updateByteBuffer0(int crc, long address, int offset, int length) {
            int result = crc;
            for (int i = 0; i < length; i++) {
                result = update(result, byteAt(address + offset + i));
            }
            return result;
        }
    }

    @TargetClass(Adler32.class)
    static final class InAdler32 {
        private InAdler32() {
        }

        @Substitute
        static int update(int adler, int value) {
            int sum = ((adler & 0xffff) + (value & 0xff)) % ADLER_MODULUS;
            return ((adler >>> Short.SIZE) + sum) % ADLER_MODULUS << Short.SIZE | sum;
        }

        @Substitute
        static int updateBytes(int adler, byte[] data, int offset, int length) {
            int result = adler;
            for (int i = 0; i < length; i++) {
                result = update(result, data[offset + i]);
            }
            return result;
        }

        @Substitute
        static int updateByteBuffer(int adler, long address, int offset, int length) {
            int result = adler;
            for (int i = 0; i < length; i++) {
                result = update(result, byteAt(address + offset + i));
            }
            return result;
        }
    }

    static final int ADLER_MODULUS = 65521;
    /** What each byte leaves in a register of zeros. The builder's own CRC32 computes it: 0xff four times undoes its initial inversion. */
    static final int[] CRC_OF_BYTE = IntStream.range(0, 1 << Byte.SIZE).map(value -> {
        CRC32 crc = new CRC32();
        crc.update(new byte[] {-1, -1, -1, -1, (byte) value});
        return ~(int) crc.getValue();
    }).toArray();

    private Checksums() {
    }

    static byte byteAt(long address) {
        return Word.<Pointer>pointer(address).readByte(0);
    }
}
