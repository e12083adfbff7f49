// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.Arrays;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AndNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.kernel.Routine;

/** The plugins of AES and its modes on arrays. */
final class AesPlugins {
    private AesPlugins() {
    }

    static void register(KernelPlugins plugins) {
        plugins.replaceInstance(Routine.AES_ENCRYPT_BLOCK, 0, AesPlugins::oneBlock);
        plugins.replaceInstance(Routine.AES_DECRYPT_BLOCK, 0, AesPlugins::oneBlock);
        plugins.replaceInstance(Routine.ECB_ENCRYPT, 0, (site, _) -> ecb(site, "ecbEncrypt"));
        plugins.replaceInstance(Routine.ECB_DECRYPT, 0, (site, _) -> ecb(site, "ecbDecrypt"));
        plugins.replaceInstance(Routine.CBC_ENCRYPT, 0, AesPlugins::cbc);
        plugins.replaceInstance(Routine.CBC_DECRYPT, 0, AesPlugins::cbc);
        plugins.replaceInstance(Routine.CTR, 0, AesPlugins::ctr);
        plugins.replaceStatic(Routine.GCM, 0, AesPlugins::gcm);
        plugins.registerPiece(Pieces.class, "ecbPiece", site -> ecbPiece(site, plugins.choice(site.constantArgument(0, Routine.class))));
    }

    private static void ecb(CallSite site, String loop) {
        site.aesOrFallBack(site.argument(0));
        site.inPieces(Pieces.class, loop);
    }

    private static void ecbPiece(CallSite site, Choice choice) {
        ValueNode aes = site.knownAes(site.known(site.argument(1), choice.intrinsic().methods().getFirst().holder()));
        finishAes(site, choice, aes, null, site.bytes(site.argument(2), site.argument(3)), site.bytes(site.argument(5), site.argument(6)),
                site.key(aes), site.argument(4));
    }

    /** (aes, in, inOffset, out, outOffset), with no range checked. */
    private static void oneBlock(CallSite site, Choice choice) {
        ValueNode aes = site.argument(0);
        ValueNode block = site.add(ConstantNode.forInt(16));
        ValueNode in = site.checkedBytes(site.argument(1), site.argument(2), block);
        ValueNode out = site.checkedBytes(site.argument(3), site.argument(4), block);
        finishAes(site, choice, aes, null, in, out, site.key(aes));
    }

    /** (mode, in, inOffset, length, out, outOffset) */
    private static void cbc(CallSite site, Choice choice) {
        ValueNode mode = site.argument(0);
        ValueNode length = site.argument(3);
        ValueNode aes = site.aesOrFallBack(mode);
        finishAes(site, choice, aes, length, site.bytes(site.argument(1), site.argument(2)), site.bytes(site.argument(4), site.argument(5)),
                site.key(aes), site.start(site.field(mode, "r"), JavaKind.Byte), length);
    }

    /** (mode, in, inOffset, length, out, outOffset) */
    private static void ctr(CallSite site, Choice choice) {
        ValueNode mode = site.argument(0);
        ValueNode length = site.argument(3);
        ValueNode aes = site.aesOrFallBack(mode);
        ctr(site, choice, mode, aes, length, site.bytes(site.argument(1), site.argument(2)), site.bytes(site.argument(4), site.argument(5)), length);
    }

    static void ctr(CallSite site, Choice choice, ValueNode mode, ValueNode aes, ValueNode result, ValueNode in, ValueNode out, ValueNode length) {
        site.finish(choice, result, in, out, site.key(aes), site.start(site.field(mode, "counter"), JavaKind.Byte), length,
                site.start(site.field(mode, "encryptedCounter"), JavaKind.Byte), site.fieldAddress(mode, "used"));
    }

    /** (in, inOffset, length, ct, ctOffset, out, outOffset, gctr, ghash), with no range checked. It returns how much it did: all whole blocks. */
    private static void gcm(CallSite site, Choice choice) {
        ValueNode gctr = site.argument(7);
        ValueNode ghash = site.argument(8);
        ValueNode aes = site.aesOrFallBack(gctr);
        ValueNode length = site.add(AndNode.create(site.argument(2), ConstantNode.forInt(-16), NodeView.DEFAULT));
        site.finish(choice, length, site.checkedBytes(site.argument(0), site.argument(1), length), length,
                site.checkedBytes(site.argument(3), site.argument(4), length), site.checkedBytes(site.argument(5), site.argument(6), length),
                site.key(aes), site.start(site.field(ghash, "state"), JavaKind.Long), site.start(site.field(ghash, "subkeyHtbl"), JavaKind.Long),
                site.start(site.field(gctr, "counter"), JavaKind.Byte));
    }

    /** Adds the forward key that the decrypting routines take last. */
    private static void finishAes(CallSite site, Choice choice, ValueNode aes, ValueNode result, ValueNode... arguments) {
        ValueNode[] all = Arrays.copyOf(arguments, choice.routine().parameterTypes().length);
        if (all.length > arguments.length) {
            all[arguments.length] = site.forwardKey(aes);
        }
        site.finish(choice, result, all);
    }
}
