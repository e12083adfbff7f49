// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import static org.rvcrypto.graal.runtime.Routine.*;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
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
import org.rvcrypto.graal.kernel.aes.scalar.KeyExpansion;
import org.rvcrypto.graal.kernel.array.ArrayKernels;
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
import org.rvcrypto.graal.runtime.ArrayRoutine;
import org.rvcrypto.graal.runtime.Contract;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.Selection;
import org.rvcrypto.graal.runtime.Tier;

/** Every intrinsic with its JDK methods and its kernels. Plugins, stubs, launch flags, switches and tests all derive from this list. */
public final class Catalogue {
    private static final String PROVIDER = "com.sun.crypto.provider.";
    private static final String INTPOLY = "sun.security.util.math.intpoly.";

    private static final String[] AES = {PROVIDER + "AESCrypt.init"};
    private static final String[] BUFFERS = {"java.nio.ByteBuffer"};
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
            of(CRC32).calledBy("updateBytes(I[BII)I", "updateByteBuffer(IJII)I").with(crcKernels(CrcPolynomial.IEEE)),
            of(CRC32C).calledBy("update([BII)V", "update(Ljava/nio/ByteBuffer;)V").with(crcKernels(CrcPolynomial.CASTAGNOLI)),
            of(ADLER32).calledBy("update([BII)V", "update(Ljava/nio/ByteBuffer;)V").with(AdlerVector.kernel(), AdlerScalar.kernel()),
            of(POLY1305).relyingOn(BUFFERS).relyingOn("Poly1305.engineInit", INTPOLY + "IntegerPolynomial1305.<init>",
                    INTPOLY + "IntegerPolynomial$Element.getLimbs")
                    .calledBy("engineUpdate([BII)V", "engineUpdate(" + BUFFER + ")V").with(
                            Poly1305Vector.kernel(),
                            Poly1305Scalar.kernel("mul-unaligned", Extension.FAST_MISALIGNED),
                            Poly1305Scalar.kernel("mul")),
            of(GHASH).relyingOn(BUFFERS).relyingOn("GHASH.<init>")
                    .calledBy("update([BII)I", "update(" + BUFFER + "I)I").with(GHASH_KERNELS),
            // Its caller stores references, which no root may. So the method is its own root.
            of(Routine.AES_KEY_SCHEDULE).relyingOn(AES).calledBy("makeSessionKey([B)V").with(KeyExpansion.kernels()),
            of(AES_ENCRYPT_BLOCK).relyingOn(AES).calledBy("encryptBlock" + ONE_BLOCK).with(
                    aesKernels(AES_ENCRYPT_BLOCK, BlockModesZvkned.encryptBlock(), BlockModesVector.encryptBlock())),
            // GCM and CTR decrypt no block. Every other mode begins as ECB, or wraps keys.
            of(AES_DECRYPT_BLOCK).relyingOn(AES).calledBy("decryptBlock" + ONE_BLOCK).triggeredBy("ElectronicCodeBook", "KWUtil").with(
                    aesKernels(AES_DECRYPT_BLOCK, BlockModesZvkned.decryptBlock(), BlockModesVector.decryptBlock())),
            mode(ECB_ENCRYPT, AES_ENCRYPT_BLOCK).calledBy("encrypt" + MANY_BLOCKS).with(
                    aesKernels(ECB_ENCRYPT, BlockModesZvkned.ecbEncrypt(), BlockModesVector.ecbEncrypt())),
            mode(ECB_DECRYPT, AES_DECRYPT_BLOCK).calledBy("decrypt" + MANY_BLOCKS).with(
                    aesKernels(ECB_DECRYPT, BlockModesZvkned.ecbDecrypt(), BlockModesVector.ecbDecrypt())),
            mode(CBC_ENCRYPT, AES_ENCRYPT_BLOCK).calledBy("encrypt" + MANY_BLOCKS).with(
                    aesKernels(CBC_ENCRYPT, BlockModesZvkned.cbcEncrypt(), BlockModesVector.cbcEncrypt())),
            mode(CBC_DECRYPT, AES_DECRYPT_BLOCK).calledBy("decrypt" + MANY_BLOCKS).with(
                    aesKernels(CBC_DECRYPT, BlockModesZvkned.cbcDecrypt(), BlockModesVector.cbcDecrypt())),
            mode(CTR, AES_ENCRYPT_BLOCK).relyingOn("CounterMode.reset").calledBy("crypt" + MANY_BLOCKS).with(CTR_KERNELS),
            of(GCM).relyingOn(AES).relyingOn(BUFFERS).relyingOn("AESCrypt.encryptBlock", "GCTR.<init>", "GCTR.update", "GHASH.<init>",
                    "GHASH.update", "GaloisCounterMode$GCMEncrypt")
                    .calledBy("implGCMCrypt" + GCM_CALL).withShortcuts("GaloisCounterMode$GCMEncrypt.doUpdate" + TWO_BUFFERS,
                            "GaloisCounterMode$GCMEngine.doLastBlock(" + GCM_OPERATION + BUFFER.repeat(3) + ")I")
                    .with(GcmZvkned.kernel(), GcmTwoPass.kernel()),
            digest(Routine.SHA256).with(sha2Kernels(Sha2.SHA256)),
            digest(Routine.SHA512).with(sha2Kernels(Sha2.SHA512)),
            digest(Routine.SHA1).with(Sha1.kernel("zbb", Extension.ZBB), Sha1.kernel("scalar")),
            digest(Routine.MD5).with(
                    Md5.kernel("zbb-unaligned", Extension.ZBB, Extension.FAST_MISALIGNED),
                    Md5.kernel("zbb", Extension.ZBB),
                    Md5.kernel("scalar-unaligned", Extension.FAST_MISALIGNED),
                    Md5.kernel("scalar")),
            digest(Routine.KECCAK).calledBy("keccak()V", "SHA3Parallel.doubleKeccakJava([J[J)I").with(
                    Keccak.kernel("zbb", Extension.ZBB),
                    Keccak.kernel("scalar")),
            of(Routine.CHACHA20).relyingOn("ChaCha20Cipher.setInitialState").calledBy("chaCha20Block([IJ[B)I").with(
                    ChaChaVector.kernel("zvkb", Extension.V, Extension.ZBB, Extension.ZVKB),
                    ChaChaVector.kernel("v", Extension.V, Extension.ZBB),
                    ChaChaScalar.kernel("zbb", Extension.ZBB),
                    ChaChaScalar.kernel("scalar")),
            of(Routine.CHACHA20_XOR).calledBy("chaCha20Transform([BII[BI)V").with(
                    KeystreamXor.vector(),
                    KeystreamXor.scalar("scalar-unaligned", Extension.FAST_MISALIGNED),
                    KeystreamXor.scalar("scalar")),
            // A root may not be inlined, which would slow every program's small products down. So HotSpot keeps these three.
            of(Routine.MULTIPLY).calledBy("multiplyToLen([II[II[I)[I").triggeredBy().with(Products.multiply()),
            of(Routine.SQUARE).calledBy("squareToLen([II[I)[I").triggeredBy().with(Products.square()),
            of(Routine.MULTIPLY_ADD).calledBy("mulAdd([I[IIII)I").triggeredBy().with(Products.multiplyAdd()),
            of(Routine.MONTGOMERY_MULTIPLY).relyingOn("BigInteger.oddModPow").calledBy("montgomeryMultiply([I[I[IIJ[I)[I")
                    .with(Montgomery.multiply()),
            of(Routine.MONTGOMERY_SQUARE).relyingOn("BigInteger.oddModPow").calledBy("montgomerySquare([I[IIJ[I)[I")
                    .with(Montgomery.square()),
            // Its callers serve every field, by a virtual call. So the method is its own root.
            of(Routine.P256_MULTIPLY).calledBy("mult([J[J[J)V").with(P256.kernel()),
            of(Routine.BASE64_ENCODE).calledBy("encode0([BII[B)I").with(EncodeVector.kernel(), Base64Scalar.encoder()),
            of(Routine.BASE64_DECODE).calledBy("decode0([BII[B)I").with(DecodeVector.kernel(), Base64Scalar.decoder()));

    private Catalogue() {
    }

    public static Intrinsic intrinsic(Routine routine) {
        return INTRINSICS.stream().filter(intrinsic -> intrinsic.routine() == routine).findFirst().orElseThrow();
    }

    /** Best first. */
    public static List<Kernel> kernels(Contract routine) {
        return routine instanceof Routine intrinsic ? intrinsic(intrinsic).kernels() : ArrayKernels.of((ArrayRoutine) routine);
    }

    public static List<Tier> tiers(Contract routine) {
        return kernels(routine).stream().map(Kernel::tier).toList();
    }

    /** What a CPU gets if no kernel fails its self-test. */
    public static Selection on(Set<Extension> extensions) {
        return new Selection(Catalogue::tiers, Extension.bits(extensions));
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

    private static List<Kernel> sha2Kernels(Sha2 sha) {
        return List.of(
                Sha2Zvknh.kernel(sha),
                Sha2Scalar.kernel(sha, "zknh", Extension.ZKNH, Extension.ZBB),
                Sha2Scalar.kernel(sha, "zbb", Extension.ZBB),
                Sha2Scalar.kernel(sha, "scalar"));
    }

    /** All digests share the method for many blocks, and its root. */
    private static Entry digest(Routine routine) {
        String holder = ReplacedMethods.holder(routine);
        return of(routine).relyingOn(holder + ".<init>", holder + ".implDigest", "DigestBase.engineUpdate")
                .calledBy("implCompress([BI)V", "DigestBase.implCompressMultiBlock([BII)I");
    }

    /** The kernel of a mode does the work of its block cipher too. */
    private static Entry mode(Routine routine, Routine block) {
        return of(routine).relyingOn(AES).relyingOn(block == AES_ENCRYPT_BLOCK ? "AESCrypt.encryptBlock" : "AESCrypt.decryptBlock",
                ReplacedMethods.holder(routine) + ".<init>", ReplacedMethods.holder(routine) + ".init");
    }

    private static Entry of(Routine routine) {
        return new Entry(routine, List.of(), List.of(), List.of(ReplacedMethods.holder(routine)), List.of());
    }

    /** A class without a package is in that of the routine's holder, and a root without a class is in the holder itself. */
    private record Entry(Routine routine, List<JdkMethod> roots, List<JdkMethod> shortcuts, List<String> triggers, List<String> reliedOn) {
        Entry calledBy(String... signatures) {
            return new Entry(routine, Stream.concat(roots.stream(), methods(signatures)).toList(), shortcuts, triggers, reliedOn);
        }

        Entry withShortcuts(String... signatures) {
            return new Entry(routine, calledBy(signatures).roots, methods(signatures).toList(), triggers, reliedOn);
        }

        Entry triggeredBy(String... classes) {
            return new Entry(routine, roots, shortcuts, Stream.of(classes).map(this::qualified).toList(), reliedOn);
        }

        Entry relyingOn(String... members) {
            return new Entry(routine, roots, shortcuts, triggers,
                    Stream.concat(reliedOn.stream(), Stream.of(members).map(this::qualified)).toList());
        }

        Intrinsic with(Kernel... kernels) {
            return with(List.of(kernels));
        }

        Intrinsic with(List<Kernel> kernels) {
            return new Intrinsic(routine, roots, shortcuts, triggers, reliedOn,
                    kernels.stream().map(kernel -> routine.handlesKeys() ? kernel.scrubbing(routine.resultType() != void.class) : kernel).toList());
        }

        private Stream<JdkMethod> methods(String... signatures) {
            String holder = ReplacedMethods.holder(routine);
            return Stream.of(signatures).map(each -> JdkMethod.parse(each.contains(".") ? qualified(each) : holder + "." + each));
        }

        private String qualified(String name) {
            String holder = ReplacedMethods.holder(routine);
            return Character.isUpperCase(name.charAt(0)) ? holder.substring(0, holder.lastIndexOf('.') + 1) + name : name;
        }
    }
}
