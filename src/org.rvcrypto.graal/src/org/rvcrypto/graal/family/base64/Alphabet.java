// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64;

import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.BranchOp.BEQ;

import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** The two alphabets of RFC 4648, which differ in their last two characters. */
enum Alphabet {
    BASIC('+', '/'),
    URL('-', '_');

    static final int SIZE = 64;
    static final int LETTERS = 26;
    static final int DIGITS = 10;
    /** A group is three bytes, or four characters. */
    static final int GROUP_BYTES = 3;
    static final int GROUP_CHARS = 4;

    final char sixtyTwo;
    final char sixtyThree;

    Alphabet(char sixtyTwo, char sixtyThree) {
        this.sixtyTwo = sixtyTwo;
        this.sixtyThree = sixtyThree;
    }

    /** Emits the code for each alphabet, of which the flag picks one. */
    static void choose(RISCV64MacroAssembler asm, Register isUrl, Consumer<Alphabet> code) {
        Label chosen = new Label();
        code.accept(BASIC);
        asm.branch(BEQ, isUrl, ZERO, chosen);
        code.accept(URL);
        asm.bind(chosen);
    }

    byte[] characters() {
        IntStream shared = Stream.of(IntStream.rangeClosed('A', 'Z'), IntStream.rangeClosed('a', 'z'), IntStream.rangeClosed('0', '9'))
                .flatMapToInt(range -> range);
        return (new String(shared.toArray(), 0, SIZE - 2) + sixtyTwo + sixtyThree).getBytes(StandardCharsets.US_ASCII);
    }

    /** The value of each byte as a character, or -1. */
    byte[] inverse() {
        byte[] values = new byte[1 << Byte.SIZE];
        Arrays.fill(values, (byte) -1);
        byte[] characters = characters();
        for (byte value = 0; value < SIZE; value++) {
            values[characters[value]] = value;
        }
        return values;
    }
}
