// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertEquals;

import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.runtime.isa.Extension;

/** One instruction, as LLVM spells it and as our assembler is asked for it. What comes before and after it only sets the scene. */
record Sample(String text, Consumer<RISCV64MacroAssembler> before, Consumer<RISCV64MacroAssembler> body, Consumer<RISCV64MacroAssembler> after) {
    static final String REFUSED = "refused";
    static final CpuTarget EVERYTHING = CpuTarget.of(EnumSet.allOf(Extension.class));
    static final CpuTarget ALL_BUT_C = CpuTarget.of(EnumSet.complementOf(EnumSet.of(Extension.C)));

    static Sample of(Consumer<RISCV64MacroAssembler> body, Object mnemonic, Object... operands) {
        String text = spell(mnemonic).replace('_', '.') + " " + Stream.of(operands).map(Sample::spell).collect(Collectors.joining(", "));
        return new Sample(text, _ -> { }, body, _ -> { });
    }

    static String spell(Object operand) {
        return operand.toString().toLowerCase(Locale.ROOT);
    }

    /** With vl = 0, so that the instruction can run without touching memory. */
    Sample under(VectorType type) {
        return new Sample(text, asm -> asm.forTarget(EVERYTHING, () -> asm.vsetivli(Abi.ZERO, 0, type)), body, after);
    }

    Sample uncompressed() {
        return new Sample(text, before, asm -> asm.uncompressed(() -> body.accept(asm)), after);
    }

    String mnemonic() {
        return text.substring(0, text.indexOf(' '));
    }

    /** The bytes in hexadecimal, or {@link #REFUSED}. */
    String encode(CpuTarget target) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(target);
        before.accept(asm);
        int start = asm.position();
        try {
            body.accept(asm);
        } catch (AssemblerException e) {
            assertEquals(text + " was refused, but left code behind", start, asm.position());
            return REFUSED;
        }
        int end = asm.position();
        after.accept(asm);
        return HexFormat.of().formatHex(asm.close(false), start, end);
    }

    boolean isAccepted() {
        return !encode(EVERYTHING).equals(REFUSED);
    }
}
