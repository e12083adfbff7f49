// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.mac.runtime.MacCases;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** {@code MessageDigest.isEqual}. Every {@code init} of a cipher compares its key and its nonce with the last by it, a byte at a time. */
public final class SecretComparison {
    private static final int AT_ONCE = 16;

    /** 1 if the two arrays of the JDK's hold the same bytes, else 0. */
    public static final Routine EQUAL = Routine
            .intrinsic("int messageDigest_isEqual(address a, address b, int length)", "java.security.MessageDigest")
            .serving("`MessageDigest.isEqual`, and so the `init` of AES and ChaCha20. HotSpot has no such intrinsic.")
            .replacingEverywhere("static boolean isEqual(byte[] a, byte[] b)", SecretComparison::compare).asShortcut()
            .triggeredBy("com.sun.crypto.provider.AESCrypt", "com.sun.crypto.provider.ChaCha20Cipher", "com.sun.crypto.provider.HmacCore")
            .testedBy(MacCases.EQUAL, 0xc6b389222cc21f23L)
            .tiers(() -> List.of(new Kernel("words", Timing.CONSTANT, SecretComparison::emit)));

    private SecretComparison() {
    }

    /** The JDK hides the length of the second array, as far as it is not the first one's. */
    private static void compare(PluginSite site) {
        ValueNode a = site.presentOrFallBack(site.get("a"));
        ValueNode b = site.presentOrFallBack(site.get("b"));
        ValueNode length = site.length(a);
        site.fallBackIf(length, Condition.NE, site.length(b));
        site.fallBackIf(length, Condition.GT, site.constant(Pieces.BYTES));
        site.finishWithResult(site.start(a, JavaKind.Byte), site.start(b, JavaKind.Byte), length);
    }

    private static void emit(RISCV64MacroAssembler asm) {
        asm.li(A3, 0);
        eachUnit(asm, AT_ONCE, -AT_ONCE, LW);
        eachUnit(asm, Integer.BYTES, AT_ONCE - Integer.BYTES, LW);
        eachUnit(asm, 1, Integer.BYTES - 1, LBU);
        asm.emit(SLTIU, A0, A3, 1);
    }

    /** Adds to a3 the differences in as many bytes as these bits of the length say. */
    private static void eachUnit(RISCV64MacroAssembler asm, int bytes, int lengthBits, MemoryOp load) {
        Label done = new Label();
        asm.emit(ANDI, A4, A2, lengthBits);
        asm.branch(BEQ, A4, ZERO, done);
        asm.emit(ADD, A4, A4, A0);
        Label next = asm.here();
        Formula formula = new Formula(asm, List.of(T0, T1, T2));
        Term a = formula.take(A0);
        Term b = formula.take(A1);
        Term differences = formula.take(A3);
        for (int at = 0; at < bytes; at += load.bytes()) {
            differences = differences.or(a.load(load, at).xor(b.load(load, at)));
        }
        formula.set(List.of(A0, A1, A3), List.of(a.plus(bytes), b.plus(bytes), differences));
        formula.emit();
        asm.branch(BNE, A0, A4, next);
        asm.bind(done);
    }
}
