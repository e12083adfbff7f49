// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import static org.rvcrypto.graal.kernel.Routine.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.adler.AdlerScalar;
import org.rvcrypto.graal.kernel.adler.AdlerVector;
import org.rvcrypto.graal.kernel.aes.BlockModesVector;
import org.rvcrypto.graal.kernel.aes.BlockModesZvkned;
import org.rvcrypto.graal.kernel.aes.CtrVector;
import org.rvcrypto.graal.kernel.aes.CtrZvkned;
import org.rvcrypto.graal.kernel.aes.GcmTwoPass;
import org.rvcrypto.graal.kernel.aes.GcmZvkned;
import org.rvcrypto.graal.kernel.aes.scalar.AesBase;
import org.rvcrypto.graal.kernel.aes.scalar.AesZkn;
import org.rvcrypto.graal.kernel.base64.Base64Scalar;
import org.rvcrypto.graal.kernel.base64.DecodeVector;
import org.rvcrypto.graal.kernel.base64.EncodeVector;
import org.rvcrypto.graal.kernel.bignum.Montgomery;
import org.rvcrypto.graal.kernel.bignum.P256;
import org.rvcrypto.graal.kernel.bignum.Products;
import org.rvcrypto.graal.kernel.chacha.ChaChaScalar;
import org.rvcrypto.graal.kernel.chacha.ChaChaVector;
import org.rvcrypto.graal.kernel.chacha.KeystreamXor;
import org.rvcrypto.graal.kernel.crc.CrcPolynomial;
import org.rvcrypto.graal.kernel.crc.CrcSparse;
import org.rvcrypto.graal.kernel.crc.CrcVector;
import org.rvcrypto.graal.kernel.crc.CrcZbc;
import org.rvcrypto.graal.kernel.crc.CrcZvbc;
import org.rvcrypto.graal.kernel.digest.Keccak;
import org.rvcrypto.graal.kernel.digest.Md5;
import org.rvcrypto.graal.kernel.digest.Sha1;
import org.rvcrypto.graal.kernel.digest.Sha2;
import org.rvcrypto.graal.kernel.digest.Sha2Scalar;
import org.rvcrypto.graal.kernel.digest.Sha2Zvknh;
import org.rvcrypto.graal.kernel.ghash.GhashScalar;
import org.rvcrypto.graal.kernel.ghash.GhashVector;
import org.rvcrypto.graal.kernel.ghash.GhashZbc;
import org.rvcrypto.graal.kernel.ghash.GhashZvkg;
import org.rvcrypto.graal.kernel.poly1305.Poly1305Scalar;
import org.rvcrypto.graal.kernel.poly1305.Poly1305Vector;

/** Every intrinsic with its JDK methods and its kernels. Plugins, stubs, launch flags, switches and tests all derive from this list. */
public final class Catalogue {
    private static final String ZIP = "java.util.zip.";
    private static final String PROVIDER = "com.sun.crypto.provider.";
    private static final String SUN = "sun.security.provider.";
    private static final String BIG_INTEGER = "java.math.BigInteger";
    /** Programs of every kind load BigInteger. */
    private static final String RSA = "sun.security.rsa.RSACore";
    private static final String P256_FIELD = "sun.security.util.math.intpoly.MontgomeryIntegerPolynomialP256";
    private static final String BUFFER = "Ljava/nio/ByteBuffer;";
    private static final String TWO_BUFFERS = "(" + BUFFER + BUFFER + ")I";
    private static final String GCM_OPERATION = "Lcom/sun/crypto/provider/GaloisCounterMode$GCMOperation;";
    private static final String ONE_BLOCK = "([BI[BI)V";
    private static final String MANY_BLOCKS = "([BII[BI)I";
    private static final String GCM_CALL = "([BII[BI[BILcom/sun/crypto/provider/GCTR;Lcom/sun/crypto/provider/GHASH;)I";

    private static final List<Kernel> GHASH_KERNELS = List.of(
            GhashZvkg.kernel(),
            GhashZbc.kernel("zbc-unaligned", Extension.FAST_MISALIGNED),
            GhashZbc.kernel("zbc"),
            GhashVector.carryless(),
            GhashVector.integer(),
            GhashScalar.kernel("mul-zbb", Extension.ZBB),
            GhashScalar.kernel("mul"));

    private static final List<Kernel> CTR_KERNELS = aesKernels(CTR, CtrZvkned.kernel(), CtrVector.kernel());

    public static final List<Intrinsic> INTRINSICS = List.of(
            of(CRC32, ZIP + "CRC32").replacing("updateBytes0(I[BII)I", "updateByteBuffer0(IJII)I")
                    .calledBy("updateBytes(I[BII)I", "updateByteBuffer(IJII)I").with(crcKernels(CrcPolynomial.IEEE)),
            of(CRC32C, ZIP + "CRC32C").replacing("updateBytes(I[BII)I", "updateDirectByteBuffer(IJII)I")
                    .calledBy("update([BII)V", "update(Ljava/nio/ByteBuffer;)V").with(crcKernels(CrcPolynomial.CASTAGNOLI)),
            of(ADLER32, ZIP + "Adler32").replacing("updateBytes(I[BII)I", "updateByteBuffer(IJII)I")
                    .calledBy("update([BII)V", "update(Ljava/nio/ByteBuffer;)V").with(
                            AdlerVector.kernel(),
                            AdlerScalar.kernel()),
            of(POLY1305, PROVIDER + "Poly1305").replacing("processMultipleBlocks([BII[J[J)V", "processMultipleBlocks(" + BUFFER + "I)V")
                    .calledBy("engineUpdate([BII)V", "engineUpdate(" + BUFFER + ")V").with(
                            Poly1305Vector.kernel(),
                            Poly1305Scalar.kernel("mul-unaligned", Extension.FAST_MISALIGNED),
                            Poly1305Scalar.kernel("mul")),
            of(GHASH, PROVIDER + "GHASH").replacing("processBlocks([BII[J[J)V", "processBlocksDirect(" + BUFFER + "I)V")
                    .calledBy("update([BII)I", "update(" + BUFFER + "I)I").with(GHASH_KERNELS),
            of(AES_ENCRYPT_BLOCK, PROVIDER + "AESCrypt").replacing("implEncryptBlock" + ONE_BLOCK).calledBy("encryptBlock" + ONE_BLOCK).with(
                    aesKernels(AES_ENCRYPT_BLOCK, BlockModesZvkned.encryptBlock(), BlockModesVector.encryptBlock())),
            of(AES_DECRYPT_BLOCK, PROVIDER + "AESCrypt").replacing("implDecryptBlock" + ONE_BLOCK).calledBy("decryptBlock" + ONE_BLOCK).with(
                    aesKernels(AES_DECRYPT_BLOCK, BlockModesZvkned.decryptBlock(), BlockModesVector.decryptBlock())),
            of(ECB_ENCRYPT, PROVIDER + "ElectronicCodeBook").replacing("implECBEncrypt" + MANY_BLOCKS).calledBy("encrypt" + MANY_BLOCKS).with(
                    aesKernels(ECB_ENCRYPT, BlockModesZvkned.ecbEncrypt(), BlockModesVector.ecbEncrypt())),
            of(ECB_DECRYPT, PROVIDER + "ElectronicCodeBook").replacing("implECBDecrypt" + MANY_BLOCKS).calledBy("decrypt" + MANY_BLOCKS).with(
                    aesKernels(ECB_DECRYPT, BlockModesZvkned.ecbDecrypt(), BlockModesVector.ecbDecrypt())),
            of(CBC_ENCRYPT, PROVIDER + "CipherBlockChaining").replacing("implEncrypt" + MANY_BLOCKS).calledBy("encrypt" + MANY_BLOCKS).with(
                    aesKernels(CBC_ENCRYPT, BlockModesZvkned.cbcEncrypt(), BlockModesVector.cbcEncrypt())),
            of(CBC_DECRYPT, PROVIDER + "CipherBlockChaining").replacing("implDecrypt" + MANY_BLOCKS).calledBy("decrypt" + MANY_BLOCKS).with(
                    aesKernels(CBC_DECRYPT, BlockModesZvkned.cbcDecrypt(), BlockModesVector.cbcDecrypt())),
            of(CTR, PROVIDER + "CounterMode").replacing("implCrypt" + MANY_BLOCKS).calledBy("crypt" + MANY_BLOCKS).with(CTR_KERNELS),
            of(GCM, PROVIDER + "GaloisCounterMode").replacing("implGCMCrypt0" + GCM_CALL, "GaloisCounterMode$GCMEngine.implGCMCrypt" + TWO_BUFFERS)
                    .calledBy("implGCMCrypt" + GCM_CALL, "GaloisCounterMode$GCMEncrypt.doUpdate" + TWO_BUFFERS,
                            "GaloisCounterMode$GCMEngine.doLastBlock(" + GCM_OPERATION + BUFFER.repeat(3) + ")I")
                    .with(gcmKernels()),
            digest(Routine.SHA256, "SHA2").with(sha2Kernels(Sha2.SHA256)),
            digest(Routine.SHA512, "SHA5").with(sha2Kernels(Sha2.SHA512)),
            // A temporary file or a serialized object loads SHA-1, and a UUID may load MD5. So these two wait for another digest.
            digest(Routine.SHA1, "SHA").triggeredBy(SUN + "SHA2").with(Sha1.kernel("zbb", Extension.ZBB), Sha1.kernel("scalar")),
            digest(Routine.MD5, "MD5").triggeredBy(SUN + "SHA2").with(
                    Md5.kernel("zbb-unaligned", Extension.ZBB, Extension.FAST_MISALIGNED),
                    Md5.kernel("zbb", Extension.ZBB),
                    Md5.kernel("scalar-unaligned", Extension.FAST_MISALIGNED),
                    Md5.kernel("scalar")),
            digest(Routine.KECCAK, "SHA3").replacing("keccak([J)V").calledBy("keccak()V", "SHA3Parallel.doubleKeccakJava([J[J)I").with(
                    Keccak.kernel("zbb", Extension.ZBB),
                    Keccak.kernel("scalar")),
            of(Routine.CHACHA20, PROVIDER + "ChaCha20Cipher").replacing("implChaCha20Block([I[B)I").calledBy("chaCha20Block([IJ[B)I").with(
                    ChaChaVector.kernel("zvkb", Extension.V, Extension.ZBB, Extension.ZVKB),
                    ChaChaVector.kernel("v", Extension.V, Extension.ZBB),
                    ChaChaScalar.kernel("zbb", Extension.ZBB),
                    ChaChaScalar.kernel("scalar")),
            of(Routine.CHACHA20_XOR, PROVIDER + "ChaCha20Cipher").replacing("xor([BI[BI[BII)V").calledBy("chaCha20Transform([BII[BI)V").with(
                    KeystreamXor.vector(),
                    KeystreamXor.scalar("scalar-unaligned", Extension.FAST_MISALIGNED),
                    KeystreamXor.scalar("scalar")),
            // A root may not be inlined, which would slow every program's small products down. So HotSpot keeps these three.
            of(Routine.MULTIPLY, BIG_INTEGER).replacing("implMultiplyToLen([II[II[I)[I").calledBy("multiplyToLen([II[II[I)[I")
                    .keepingHotSpotsStub().with(Products.multiply()),
            of(Routine.SQUARE, BIG_INTEGER).replacing("implSquareToLen([II[II)[I").calledBy("squareToLen([II[I)[I")
                    .keepingHotSpotsStub().with(Products.square()),
            of(Routine.MULTIPLY_ADD, BIG_INTEGER).replacing("implMulAdd([I[IIII)I").calledBy("mulAdd([I[IIII)I")
                    .keepingHotSpotsStub().with(Products.multiplyAdd()),
            of(Routine.MONTGOMERY_MULTIPLY, BIG_INTEGER).replacing("implMontgomeryMultiply([I[I[IIJ[I)[I")
                    .calledBy("montgomeryMultiply([I[I[IIJ[I)[I").triggeredBy(RSA).with(Montgomery.multiply()),
            of(Routine.MONTGOMERY_SQUARE, BIG_INTEGER).replacing("implMontgomerySquare([I[IIJ[I)[I")
                    .calledBy("montgomerySquare([I[IIJ[I)[I").triggeredBy(RSA).with(Montgomery.square()),
            // Its callers serve every field, by a virtual call. So the method is its own root.
            of(Routine.P256_MULTIPLY, P256_FIELD).replacing("mult([J[J[J)V").calledBy("mult([J[J[J)V").with(P256.kernel()),
            // Programs of every kind load Base64.
            of(Routine.BASE64_ENCODE, "java.util.Base64$Encoder").replacing("encodeBlock([BII[BIZ)V").calledBy("encode0([BII[B)I")
                    .triggeredBy(SUN + "SHA2").with(EncodeVector.kernel(), Base64Scalar.encoder()),
            of(Routine.BASE64_DECODE, "java.util.Base64$Decoder").replacing("decodeBlock([BII[BIZZ)I").calledBy("decode0([BII[B)I")
                    .triggeredBy(SUN + "SHA2").with(DecodeVector.kernel(), Base64Scalar.decoder()));

    private Catalogue() {
    }

    public static Intrinsic intrinsic(Routine routine) {
        return INTRINSICS.stream().filter(intrinsic -> intrinsic.routine() == routine).findFirst().orElseThrow();
    }

    private static List<Kernel> crcKernels(CrcPolynomial polynomial) {
        return List.of(
                CrcZvbc.kernelWithZbc(polynomial),
                CrcZvbc.kernel(polynomial),
                CrcZbc.kernelWithMisalignedLoads(polynomial),
                CrcZbc.kernel(polynomial),
                CrcVector.kernel(polynomial),
                CrcSparse.kernelWithZba(polynomial),
                CrcSparse.kernel(polynomial));
    }

    private static List<Kernel> aesKernels(Routine routine, Kernel zvkned, Kernel plainVector) {
        return Stream.of(List.of(zvkned), AesZkn.kernels(routine), List.of(plainVector), AesBase.kernels(routine)).flatMap(List::stream).toList();
    }

    /** The fused kernel, then every pair: so the first that a CPU can run is made of its best counter mode and its best GHASH. */
    private static List<Kernel> gcmKernels() {
        List<Kernel> kernels = new ArrayList<>(List.of(GcmZvkned.kernel()));
        List<Kernel> counterModes = new ArrayList<>(CTR_KERNELS);
        counterModes.removeIf(ctr -> ctr.timing() != Timing.CONSTANT);
        counterModes.addAll(AesBase.ctrForGcm());
        for (Kernel ctr : counterModes) {
            for (Kernel ghash : GHASH_KERNELS) {
                kernels.add(GcmTwoPass.kernel(ctr, ghash));
            }
        }
        return kernels;
    }

    private static List<Kernel> sha2Kernels(Sha2 sha) {
        return List.of(
                Sha2Zvknh.kernel(sha),
                Sha2Scalar.kernel(sha, "zknh", Extension.ZKNH, Extension.ZBB),
                Sha2Scalar.kernel(sha, "zbb", Extension.ZBB),
                Sha2Scalar.kernel(sha, "scalar"));
    }

    /** All digests share the method for many blocks, and its root. */
    private static Entry digest(Routine routine, String name) {
        return of(routine, SUN + name).replacing("implCompress0([BI)V", "DigestBase.implCompressMultiBlock0([BII)I")
                .calledBy("implCompress([BI)V", "DigestBase.implCompressMultiBlock([BII)I");
    }

    private static Entry of(Routine routine, String holder) {
        return new Entry(routine, holder, List.of(), List.of(), holder);
    }

    private record Entry(Routine routine, String holder, List<JdkMethod> methods, List<JdkMethod> roots, String trigger) {
        Entry replacing(String... signatures) {
            return new Entry(routine, holder, plus(methods, signatures), roots, trigger);
        }

        Entry calledBy(String... signatures) {
            return new Entry(routine, holder, methods, plus(roots, signatures), trigger);
        }

        Entry keepingHotSpotsStub() {
            return triggeredBy(null);
        }

        Entry triggeredBy(String className) {
            return new Entry(routine, holder, methods, roots, className);
        }

        Intrinsic with(Kernel... kernels) {
            return with(List.of(kernels));
        }

        Intrinsic with(List<Kernel> kernels) {
            return new Intrinsic(routine, methods, roots, trigger, List.copyOf(kernels));
        }

        /** A signature may begin with another class of the holder's package, and a dot. */
        private List<JdkMethod> plus(List<JdkMethod> known, String... signatures) {
            return Stream.concat(known.stream(), Stream.of(signatures).map(each -> {
                int dot = each.indexOf('.');
                int parenthesis = each.indexOf('(');
                String owner = dot < 0 ? holder : holder.substring(0, holder.lastIndexOf('.') + 1) + each.substring(0, dot);
                return new JdkMethod(owner, each.substring(dot + 1, parenthesis), each.substring(parenthesis));
            })).toList();
        }
    }
}
