// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.ObjectEqualsNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.aes.runtime.AesCases;
import org.rvcrypto.graal.family.aes.runtime.EcbPieces;
import org.rvcrypto.graal.family.aes.runtime.EcbPieces.Direction;
import org.rvcrypto.graal.family.aes.runtime.GcmPieces;
import org.rvcrypto.graal.family.aes.scalar.AesBase;
import org.rvcrypto.graal.family.aes.scalar.AesZkn;
import org.rvcrypto.graal.family.aes.scalar.PcbcPasses;
import org.rvcrypto.graal.family.aes.scalar.ScalarTask;
import org.rvcrypto.graal.family.aes.vector.BlockModesVector;
import org.rvcrypto.graal.family.aes.vector.CtrVector;
import org.rvcrypto.graal.family.aes.zvkned.BlockModesZvkned;
import org.rvcrypto.graal.family.aes.zvkned.CtrZvkned;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.OwnRootSite;
import org.rvcrypto.graal.plugins.PluginSite;

/** Single blocks of AES, and the modes that only encrypt. The JDK has checked the ranges, except where a plugin does. */
public final class BlockModes {
    private static final String ONE_BLOCK = "(byte[] in, int inOffset, byte[] out, int outOffset)";
    static final String MANY_BLOCKS = "(byte[] in, int inOffset, int length, byte[] out, int outOffset)";
    static final String CHAINED = "(address in, address out, address key, address chain, int length";
    private static final String DATA = "the data";
    private static final int BLOCK = 16;

    public static final Routine ENCRYPT_BLOCK = JdkAes.routine("void aescrypt_encryptBlock(address in, address out, address key)", "AESCrypt")
            .serving("Single blocks: the other modes, key wrapping, GCM's hash key")
            .replacing("void implEncryptBlock" + ONE_BLOCK, site -> oneBlock(site, false))
            .calledBy("encryptBlock([BI[BI)V")
            .otherwiseLeaking(JdkAes.LEAK)
            .testedBy(AesCases.ENCRYPT_BLOCK, 0x16e87afa6f619449L)
            .tiers(() -> tiers(BlockModesZvkned.encryptBlock(), BlockModesVector.encryptBlock(), ScalarTask.ENCRYPT_BLOCK));
    /** GCM and CTR decrypt no block. Every other mode begins as ECB, or wraps keys. */
    public static final Routine DECRYPT_BLOCK = JdkAes
            .routine("void aescrypt_decryptBlock(address in, address out, address key, address forwardKey)", "AESCrypt")
            .serving("Single blocks: the other modes, key unwrapping")
            .replacing("void implDecryptBlock" + ONE_BLOCK, site -> oneBlock(site, true))
            .calledBy("decryptBlock([BI[BI)V").triggeredBy("ElectronicCodeBook", "KWUtil")
            .otherwiseLeaking(JdkAes.LEAK)
            .testedBy(AesCases.DECRYPT_BLOCK, 0x7bb6dd7817baa705L)
            .tiers(() -> tiers(BlockModesZvkned.decryptBlock(), BlockModesVector.decryptBlock(), ScalarTask.DECRYPT_BLOCK));

    /** Whole blocks. */
    public static final Routine ECB_ENCRYPT = mode("electronicCodeBook_encryptAESCrypt(address in, address out, address key, int length)",
                    "ElectronicCodeBook", ENCRYPT_BLOCK)
            .serving("AES-ECB encryption")
            .replacing("int implECBEncrypt" + MANY_BLOCKS, site -> ecb(site, "encrypt"))
            .atPiece(EcbPieces.class, "piece", Direction.ENCRYPT, site -> ecbPiece(site, false))
            .calledBy("encrypt([BII[BI)I")
            .testedBy(AesCases.ECB_ENCRYPT, 0x4964a192b18e37cdL)
            .tiers(() -> tiers(BlockModesZvkned.ecbEncrypt(), BlockModesVector.ecbEncrypt(), ScalarTask.ECB_ENCRYPT));
    public static final Routine ECB_DECRYPT = mode("electronicCodeBook_decryptAESCrypt(address in, address out, address key, int length, "
                    + "address forwardKey)", "ElectronicCodeBook", DECRYPT_BLOCK)
            .serving("AES-ECB decryption")
            .replacing("int implECBDecrypt" + MANY_BLOCKS, site -> ecb(site, "decrypt"))
            .atPiece(EcbPieces.class, "piece", Direction.DECRYPT, site -> ecbPiece(site, true))
            .calledBy("decrypt([BII[BI)I")
            .testedBy(AesCases.ECB_DECRYPT, 0xb425c2c87c00111bL)
            .tiers(() -> tiers(BlockModesZvkned.ecbDecrypt(), BlockModesVector.ecbDecrypt(), ScalarTask.ECB_DECRYPT));

    /** One or more whole blocks. {@code chain} holds the IV, and gets the last block of ciphertext. */
    public static final Routine CBC_ENCRYPT = mode("cipherBlockChaining_encryptAESCrypt" + CHAINED + ")", "CipherBlockChaining", ENCRYPT_BLOCK)
            .serving("AES-CBC encryption")
            .replacing("int implEncrypt" + MANY_BLOCKS, site -> cbc(site, false))
            .calledBy("encrypt([BII[BI)I")
            .testedBy(AesCases.CHAINED_ENCRYPT, 0x8852375fdbd206d1L)
            .tiers(() -> tiers(BlockModesZvkned.cbcEncrypt(), BlockModesVector.cbcEncrypt(), ScalarTask.CBC_ENCRYPT));
    public static final Routine CBC_DECRYPT = mode("cipherBlockChaining_decryptAESCrypt" + CHAINED + ", address forwardKey)", "CipherBlockChaining",
                    DECRYPT_BLOCK)
            .serving("AES-CBC decryption")
            .replacing("int implDecrypt" + MANY_BLOCKS, site -> cbc(site, true))
            .calledBy("decrypt([BII[BI)I")
            .testedBy(AesCases.CHAINED_DECRYPT, 0xd398823f9035f998L)
            .tiers(() -> tiers(BlockModesZvkned.cbcDecrypt(), BlockModesVector.cbcDecrypt(), ScalarTask.CBC_DECRYPT));

    /** As CBC, but {@code chain} gets the sum of the last blocks of plaintext and ciphertext. */
    public static final Routine PCBC_ENCRYPT = mode("pcbc_encryptAESCrypt" + CHAINED + ")", "PCBC", ENCRYPT_BLOCK)
            .serving("AES-PCBC encryption. HotSpot has no such intrinsic.")
            .replacingInside("int encrypt" + MANY_BLOCKS, true, site -> pcbc(site, false))
            .testedBy(AesCases.CHAINED_ENCRYPT, 0x9e8a98c0397f11b1L)
            .tiers(() -> List.of(PcbcPasses.kernel(CBC_ENCRYPT, false)));
    public static final Routine PCBC_DECRYPT = mode("pcbc_decryptAESCrypt" + CHAINED + ", address forwardKey)", "PCBC", DECRYPT_BLOCK)
            .serving("AES-PCBC decryption")
            .replacingInside("int decrypt" + MANY_BLOCKS, true, site -> pcbc(site, true))
            .testedBy(AesCases.CHAINED_DECRYPT, 0x12f3219d3d53d55eL)
            .tiers(() -> List.of(PcbcPasses.kernel(CBC_DECRYPT, true)));

    /**
     * Any length from 1. {@code counter} is the next block to encrypt, a 128-bit big-endian number. {@code used} points at an int: that many
     * bytes of the block {@code keystream} are spent, and the rest come first. 16 or more means none is left.
     */
    public static final Routine CTR = mode("counterMode_AESCrypt(address in, address out, address key, address counter, int length, "
                    + "address keystream, address used)", "CounterMode", ENCRYPT_BLOCK)
            .serving("AES-CTR, and GCM wherever it uses GHASH alone")
            .replacing("int implCrypt" + MANY_BLOCKS, site -> ctr(site, site.get(PluginSite.THIS), JdkAes.orFallBack(site, site.get(PluginSite.THIS)),
                    site.bytes("in", "inOffset"), site.bytes("out", "outOffset")))
            .atPiece(GcmPieces.class, "ctrPiece", null, BlockModes::ctrForGcm)
            .calledBy("crypt([BII[BI)I").relyingOn("CounterMode.reset")
            .testedBy(AesCases.CTR, 0x9f31c479ac72a015L)
            .tiers(() -> tiers(CtrZvkned.kernel(), CtrVector.kernel(), ScalarTask.CTR));

    static final List<Routine> ROUTINES = List.of(ENCRYPT_BLOCK, DECRYPT_BLOCK, ECB_ENCRYPT, ECB_DECRYPT, CBC_ENCRYPT, CBC_DECRYPT,
            PCBC_ENCRYPT, PCBC_DECRYPT, CTR);
    static final List<Use> USES = List.of(Use.of("AES/ECB encryption", DATA, ECB_ENCRYPT), Use.of("AES/ECB decryption", DATA, ECB_DECRYPT),
            Use.of("AES/CBC encryption", DATA, CBC_ENCRYPT), Use.of("AES/CBC decryption", DATA, CBC_DECRYPT), Use.of("AES/CTR", DATA, CTR),
            Use.of("AES/PCBC encryption", DATA, PCBC_ENCRYPT), Use.of("AES/PCBC decryption", DATA, PCBC_DECRYPT),
            Use.of("AES in other modes", "encrypted blocks", ENCRYPT_BLOCK).and("decrypted blocks", DECRYPT_BLOCK));

    private BlockModes() {
    }

    /** The kernel of a mode does the work of its block cipher too. Without one, the mode is a Java loop over single blocks. */
    static Routine mode(String contract, String holder, Routine block) {
        return JdkAes.routine("void " + contract, holder).otherwise(block)
                .relyingOn("AESCrypt." + block.roots().getFirst().name(), holder + ".<init>", holder + ".init");
    }

    private static List<Kernel> tiers(Kernel zvkned, Kernel plainVector, ScalarTask scalar) {
        return Stream.of(List.of(zvkned), AesZkn.kernels(scalar), List.of(plainVector), AesBase.kernels(scalar)).flatMap(List::stream).toList();
    }

    private static void oneBlock(PluginSite site, boolean decrypts) {
        ValueNode aes = site.get(PluginSite.THIS);
        site.finish(null, JdkAes.arguments(site, aes, decrypts, site.checkedBytes("in", "inOffset", site.constant(BLOCK)),
                site.checkedBytes("out", "outOffset", site.constant(BLOCK)), JdkAes.key(site, aes)));
    }

    private static void ecb(InvocationSite site, String loop) {
        JdkAes.orFallBack(site, site.get(PluginSite.THIS));
        site.inPieces(EcbPieces.class, loop);
    }

    private static void ecbPiece(PluginSite site, boolean decrypts) {
        ValueNode aes = JdkAes.known(site, site.known(site.get("mode"), ECB_ENCRYPT.holder()));
        site.finish(null, JdkAes.arguments(site, aes, decrypts, site.bytes("in", "inOffset"), site.bytes("out", "outOffset"), JdkAes.key(site, aes),
                site.get("length")));
    }

    private static void cbc(PluginSite site, boolean decrypts) {
        ValueNode mode = site.get(PluginSite.THIS);
        ValueNode aes = JdkAes.orFallBack(site, mode);
        site.finish(site.get("length"), JdkAes.arguments(site, aes, decrypts, site.bytes("in", "inOffset"), site.bytes("out", "outOffset"),
                JdkAes.key(site, aes), site.start(site.field(mode, "r"), JavaKind.Byte), site.get("length")));
    }

    /** The JDK has checked nothing. It reads a block of input again after it has written one, so it keeps the calls where that matters. */
    private static void pcbc(OwnRootSite site, boolean decrypts) {
        ValueNode mode = site.get(PluginSite.THIS);
        ValueNode length = site.get("length");
        ValueNode from = site.get("inOffset");
        ValueNode to = site.get("outOffset");
        ValueNode aes = JdkAes.orFallBack(site, mode);
        site.fallBackIf(site.masked(site.minus(length, site.constant(BLOCK)), Integer.MIN_VALUE | BLOCK - 1), Condition.NE, site.constant(0));
        ValueNode in = site.withRange("in", "inOffset", length);
        ValueNode out = site.withRange("out", "outOffset", length);
        ValueNode lead = site.select(ObjectEqualsNode.create(in, out, NodeView.DEFAULT), site.minus(to, from), length);
        site.fallBackIf(site.sum(lead, site.constant(BLOCK - 1)), Condition.BT, site.sum(length, site.constant(BLOCK - 1)));
        ValueNode key = site.nonNull(site.field(aes, "K"));
        ValueNode chain = site.nonNull(site.field(mode, "k"));
        ValueNode forward = decrypts ? site.nonNull(site.element(site.field(aes, "sessionK"), 0, JavaKind.Object)) : null;
        site.finishInPieces(length, (done, piece) -> Stream.concat(Stream.of(site.bytes(in, site.sum(from, done)),
                site.bytes(out, site.sum(to, done)),
                site.start(key, JavaKind.Int), site.start(chain, JavaKind.Byte), piece),
                Stream.ofNullable(forward).map(words -> site.start(words, JavaKind.Int))).toArray(ValueNode[]::new),
                done -> new ValueNode[] {mode, in, site.sum(from, done), length, out, site.sum(to, done), null, site.sum(from, length)});
    }

    private static void ctrForGcm(PluginSite site) {
        ValueNode gctr = site.field(site.known(site.get("engine"), GcmPieces.ENGINE), "gctr");
        ctr(site, gctr, JdkAes.known(site, gctr), site.inBuffer("source", "from"), site.inBuffer("target", "to"));
    }

    private static void ctr(PluginSite site, ValueNode mode, ValueNode aes, ValueNode in, ValueNode out) {
        ValueNode length = site.get("length");
        site.finish(length, in, out, JdkAes.key(site, aes), site.start(site.field(mode, "counter"), JavaKind.Byte), length,
                site.start(site.field(mode, "encryptedCounter"), JavaKind.Byte), site.fieldAddress(mode, "used"));
    }
}
