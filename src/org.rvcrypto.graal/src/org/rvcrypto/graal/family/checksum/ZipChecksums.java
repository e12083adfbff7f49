// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.checksum.runtime.ChecksumCases;
import org.rvcrypto.graal.family.checksum.runtime.ChecksumPieces;
import org.rvcrypto.graal.family.checksum.runtime.ChecksumPieces.Sum;
import org.rvcrypto.graal.kernel.Kernel;

/** The checksums of {@code java.util.zip}. The JDK has checked their ranges. */
public final class ZipChecksums {
    /** The bare shift register, with no inversion on entry or exit. */
    public static final Routine CRC32 = checksum("updateBytesCRC32", Sum.CRC32, "length", "crc32", "crc32Direct")
            .calledBy("updateBytes(I[BII)I", "updateByteBuffer(IJII)I")
            .testedBy(ChecksumCases.ANY, 0xb30f2b981ad51f59L)
            .tiers(() -> crcKernels(CrcPolynomial.IEEE));
    /** As {@link #CRC32}, with Castagnoli's polynomial. */
    public static final Routine CRC32C = checksum("updateBytesCRC32C", Sum.CRC32C, "end", "crc32c", "crc32cDirect")
            .calledBy("update([BII)V", "update(Ljava/nio/ByteBuffer;)V")
            .testedBy(ChecksumCases.ANY, 0x7d4f7911e56faae9L)
            .tiers(() -> crcKernels(CrcPolynomial.CASTAGNOLI));
    public static final Routine ADLER32 = checksum("updateBytesAdler32", Sum.ADLER32, "length", "adler32", "adler32Direct")
            .calledBy("update([BII)V", "update(Ljava/nio/ByteBuffer;)V")
            .testedBy(ChecksumCases.ANY, 0x840559632ce8cd1cL)
            .tiers(() -> List.of(AdlerVector.kernel(), AdlerScalar.kernel()));

    public static final Family FAMILY = new Family(ZipChecksums.class, List.of(CRC32, CRC32C, ADLER32),
            List.of(use("CRC32", CRC32), use("CRC32C", CRC32C), use("Adler32", ADLER32)),
            List.of(new Family.Headline("CRC32, CRC32C", CRC32), new Family.Headline("Adler32", ADLER32)));

    private ZipChecksums() {
    }

    /** @param bound what the JDK's methods take last */
    private static Routine checksum(String name, Sum sum, String bound, String onArrays, String onMemory) {
        return Routine.intrinsic("int " + name + "(int value, address data, int length)", sum.holder)
                .serving("`" + sum.holder + "`, on arrays and buffers")
                .replacing("static int " + sum.onArrays + "(int value, byte[] data, int offset, int " + bound + ")",
                        site -> site.inPieces(ChecksumPieces.class, onArrays))
                .replacing("static int " + sum.onMemory + "(int value, long address, int offset, int " + bound + ")",
                        site -> site.inPieces(ChecksumPieces.class, onMemory))
                .atPiece(ChecksumPieces.class, "piece", sum, site -> site.finishWithResult(site.get("value"),
                        site.get("array").isNullConstant() ? site.outsideHeap("address", "offset") : site.bytes("array", "offset"),
                                site.get("length")))
                .leavingRegisters()
                .otherwiseLeaking("the JDK's own code");
    }

    private static Use use(String name, Routine routine) {
        return Use.of(name, "the data", routine).leaking("update(int)", "the JDK's own code");
    }

    private static List<Kernel> crcKernels(CrcPolynomial polynomial) {
        return List.of(CrcZvbc.kernelWithZbc(polynomial), CrcZvbc.kernel(polynomial), CrcZbc.kernelWithMisalignedLoads(polynomial),
                CrcZbc.kernel(polynomial), CrcVector.kernel(polynomial), CrcSparse.kernelWithZba(polynomial), CrcSparse.kernel(polynomial));
    }
}
