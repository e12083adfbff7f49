// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.chacha;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.ObjectEqualsNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.chacha.runtime.ChaChaCases;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.isa.Extension;

/** ChaCha20. */
public final class ChaCha {
    private static final String HOLDER = "com.sun.crypto.provider.ChaCha20Cipher";

    /**
     * Writes 1 to 16 blocks of keystream to the start of an array of 1024 bytes, and returns how many bytes that is. {@code state} is the 16
     * ints of the first block; its counter wraps at 32 bits. The JDK has checked both lengths.
     */
    public static final Routine KEYSTREAM = Routine.intrinsic("int chacha20Block(address state, address keystream)", HOLDER)
            .serving("The keystream of ChaCha20 and ChaCha20-Poly1305")
            .replacing("static int implChaCha20Block(int[] state, byte[] keystream)",
                    site -> site.finishWithResult(site.start(site.get("state"), JavaKind.Int), site.start(site.get("keystream"), JavaKind.Byte)))
            .calledBy("chaCha20Block([IJ[B)I")
            .relyingOn("ChaCha20Cipher.setInitialState")
            .testedBy(ChaChaCases.KEYSTREAM, 0x68d6518c97bf5d75L)
            .tiers(() -> List.of(ChaChaVector.kernel("zvkb", Extension.V, Extension.ZBB, Extension.ZVKB),
                    ChaChaVector.kernel("v", Extension.V, Extension.ZBB), ChaChaScalar.kernel("zbb", Extension.ZBB), ChaChaScalar.kernel("scalar")));

    /** The keystream may start at any address, and lies apart from the output. */
    public static final Routine XOR = Routine.intrinsic("void chacha20Xor(address keystream, address in, address out, int length)", HOLDER)
            .serving("Its XOR into the data. HotSpot has no such intrinsic.")
            .replacing("static void xor(byte[] keystream, int used, byte[] in, int inOffset, byte[] out, int outOffset, int length)", ChaCha::xor)
            .calledBy("chaCha20Transform([BII[BI)V")
            .testedBy(ChaChaCases.XOR, 0x4dc3ad75cb8e2e0fL)
            .tiers(() -> List.of(KeystreamXor.vector(), KeystreamXor.scalar("scalar-unaligned", Extension.FAST_MISALIGNED),
                    KeystreamXor.scalar("scalar")));

    public static final Family FAMILY = new Family(ChaCha.class, List.of(KEYSTREAM, XOR),
            List.of(Use.of("ChaCha20-Poly1305", "the data", KEYSTREAM).and("the data", XOR).and("the tag", Poly1305.BLOCKS)),
            List.of(new Family.Headline("ChaCha20", KEYSTREAM)));

    private ChaCha() {
    }

    /** The JDK has checked nothing. Output that begins inside the input is left to it. */
    private static void xor(PluginSite site) {
        ValueNode length = site.get("length");
        LogicNode sameArray = ObjectEqualsNode.create(site.get("in"), site.get("out"), NodeView.DEFAULT);
        ValueNode gap = site.select(sameArray, site.minus(site.get("outOffset"), site.get("inOffset")), site.constant(0));
        site.fallBackIf(site.minus(gap, site.constant(1)), Condition.BT, length);
        site.finish(null, site.checkedBytes("keystream", "used", length), site.checkedBytes("in", "inOffset", length),
                site.checkedBytes("out", "outOffset", length), length);
    }
}
