// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.runtime.AesCases;
import org.rvcrypto.graal.family.aes.runtime.KeyPieces;
import org.rvcrypto.graal.family.aes.scalar.KeyExpansion;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.OwnRootSite;
import org.rvcrypto.graal.plugins.PluginSite;

/** AES's key schedule. The JDK's method is its own root, since its caller stores references, which no root may. */
public final class KeySchedule {
    /** From a key of 16, 24 or 32 bytes, it makes both schedules, of 28 ints more than that. */
    public static final Routine EXPAND = JdkAes
            .routine("void aescrypt_keySchedule(address secret, int length, address forwardKey, address inverseKey)", "AESCrypt")
            .serving("Both schedules of each new AES key. HotSpot has no such intrinsic.")
            .replacingAmid("void makeSessionKey(byte[] secret)", KeyPieces.class, KeySchedule::atCall)
            .otherwiseLeaking(JdkAes.LEAK)
            .testedBy(AesCases.KEY_SCHEDULE, 0xf01fee5784e8f3c0L)
            .tiers(() -> KeyExpansion.kernels());

    private KeySchedule() {
    }

    /** The kernel comes where the JDK has checked the key's length, and asks for the number of rounds. */
    private static boolean atCall(GraphBuilderContext builder, ResolvedJavaMethod callee, OwnRootSite site, Runnable resume) {
        boolean inPiece = callee.getDeclaringClass().toClassName().equals(KeyPieces.class.getName());
        ValueNode aes = site.get(PluginSite.THIS);
        if (builder.getDepth() == 0 && callee.getName().equals("getRounds")) {
            expand(builder, site, aes);
            resume.run();
        } else if (inPiece && callee.getName().equals("cipher")) {
            builder.push(JavaKind.Object, aes);
        } else if (inPiece && callee.getName().equals("schedulesOffset")) {
            builder.addPush(JavaKind.Long, site.fieldOffset(aes, "sessionK"));
        } else {
            return false;
        }
        return true;
    }

    private static void expand(GraphBuilderContext builder, OwnRootSite site, ValueNode aes) {
        LogicNode switchedOff = site.isSwitchedOff(EXPAND);
        ValueNode length = site.length(site.get("secret"));
        builder.getMetaAccess().lookupJavaType(KeyPieces.class).initialize();
        builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static,
                builder.getMetaAccess().lookupJavaMethod(InvocationSite.method(KeyPieces.class, "rounds")), new ValueNode[] {length}, false);
        site.store(aes, "ROUNDS_12", site.whether(IntegerLessThanNode.create(site.constant(16), length, NodeView.DEFAULT)));
        site.store(aes, "ROUNDS_14", site.whether(IntegerLessThanNode.create(site.constant(24), length, NodeView.DEFAULT)));
        site.store(aes, "limit", site.sum(length, site.constant(24)));
        site.fallBackIf(switchedOff);
        // Another thread may have put shorter ones in.
        ValueNode schedules = site.field(aes, "sessionK");
        ValueNode ints = site.sum(length, site.constant(KeyPieces.EXTRA_INTS));
        ValueNode forward = site.withLength(site.element(schedules, 0, JavaKind.Object), ints);
        ValueNode inverse = site.withLength(site.element(schedules, 1, JavaKind.Object), ints);
        site.finish(null, site.start(site.get("secret"), JavaKind.Byte), length, site.start(forward, JavaKind.Int),
                site.start(inverse, JavaKind.Int));
    }
}
