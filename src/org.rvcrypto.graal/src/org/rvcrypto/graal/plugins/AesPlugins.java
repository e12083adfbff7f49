// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.Arrays;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AndNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The plugins of AES and its modes on arrays. */
final class AesPlugins {
    private AesPlugins() {
    }

    static void register(KernelPlugins plugins) {
        plugins.replaceInstance(Routine.AES_ENCRYPT_BLOCK, AesPlugins::oneBlock);
        plugins.replaceInstance(Routine.AES_DECRYPT_BLOCK, AesPlugins::oneBlock);
        plugins.replaceInstance(Routine.ECB_ENCRYPT, (site, _) -> ecb(site, "ecbEncrypt"));
        plugins.replaceInstance(Routine.ECB_DECRYPT, (site, _) -> ecb(site, "ecbDecrypt"));
        plugins.replaceInstance(Routine.CBC_ENCRYPT, AesPlugins::cbc);
        plugins.replaceInstance(Routine.CBC_DECRYPT, AesPlugins::cbc);
        plugins.replaceInstance(Routine.CTR, AesPlugins::ctr);
        plugins.replaceStatic(Routine.GCM, AesPlugins::gcm);
        plugins.registerPiece(Pieces.class, "ecbPiece", site -> ecbPiece(site, site.constantArgument(0, Routine.class)));
    }

    private static void ecb(CallSite site, String loop) {
        site.aesOrFallBack(site.argument(0));
        site.inPieces(Pieces.class, loop);
    }

    private static void ecbPiece(CallSite site, Routine routine) {
        ValueNode aes = site.knownAes(site.known(site.argument(1), ReplacedMethods.holder(routine)));
        finishAes(site, routine, aes, null, site.bytes(site.argument(2), site.argument(3)), site.bytes(site.argument(5), site.argument(6)),
                site.key(aes), site.argument(4));
    }

    /** (aes, in, inOffset, out, outOffset), with no range checked. */
    private static void oneBlock(CallSite site, Routine routine) {
        ValueNode aes = site.argument(0);
        ValueNode block = site.add(ConstantNode.forInt(16));
        ValueNode in = site.checkedBytes(site.argument(1), site.argument(2), block);
        ValueNode out = site.checkedBytes(site.argument(3), site.argument(4), block);
        finishAes(site, routine, aes, null, in, out, site.key(aes));
    }

    /** (mode, in, inOffset, length, out, outOffset) */
    private static void cbc(CallSite site, Routine routine) {
        ValueNode mode = site.argument(0);
        ValueNode length = site.argument(3);
        ValueNode aes = site.aesOrFallBack(mode);
        finishAes(site, routine, aes, length, site.bytes(site.argument(1), site.argument(2)), site.bytes(site.argument(4), site.argument(5)),
                site.key(aes), site.start(site.field(mode, "r"), JavaKind.Byte), length);
    }

    /** (mode, in, inOffset, length, out, outOffset) */
    private static void ctr(CallSite site, Routine routine) {
        ValueNode mode = site.argument(0);
        ValueNode length = site.argument(3);
        ValueNode aes = site.aesOrFallBack(mode);
        ctr(site, routine, mode, aes, length, site.bytes(site.argument(1), site.argument(2)), site.bytes(site.argument(4), site.argument(5)), length);
    }

    static void ctr(CallSite site, Routine routine, ValueNode mode, ValueNode aes, ValueNode result, ValueNode in, ValueNode out, ValueNode length) {
        site.finish(routine, result, in, out, site.key(aes), site.start(site.field(mode, "counter"), JavaKind.Byte), length,
                site.start(site.field(mode, "encryptedCounter"), JavaKind.Byte), site.fieldAddress(mode, "used"));
    }

    /** (in, inOffset, length, ct, ctOffset, out, outOffset, gctr, ghash), with no range checked. It returns how much it did: all whole blocks. */
    private static void gcm(CallSite site, Routine routine) {
        ValueNode gctr = site.argument(7);
        ValueNode ghash = site.argument(8);
        ValueNode aes = site.aesOrFallBack(gctr);
        ValueNode length = site.add(AndNode.create(site.argument(2), ConstantNode.forInt(-16), NodeView.DEFAULT));
        site.finish(routine, length, site.checkedBytes(site.argument(0), site.argument(1), length), length,
                site.checkedBytes(site.argument(3), site.argument(4), length), site.checkedBytes(site.argument(5), site.argument(6), length),
                site.key(aes), site.start(site.field(ghash, "state"), JavaKind.Long), site.start(site.field(ghash, "subkeyHtbl"), JavaKind.Long),
                site.start(site.field(gctr, "counter"), JavaKind.Byte));
    }

    /** Adds the forward key that the decrypting routines take last. */
    private static void finishAes(CallSite site, Routine routine, ValueNode aes, ValueNode result, ValueNode... arguments) {
        ValueNode[] all = Arrays.copyOf(arguments, routine.parameterTypes().length);
        if (all.length > arguments.length) {
            all[arguments.length] = site.forwardKey(aes);
        }
        site.finish(routine, result, all);
    }
}
