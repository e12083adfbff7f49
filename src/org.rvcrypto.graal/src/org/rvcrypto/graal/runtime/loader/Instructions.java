// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.nio.charset.StandardCharsets;

/** As much of the JVM's instruction set as it takes to step through a method and find its constants. */
public final class Instructions {
    public static final int INVOKEVIRTUAL = 182;
    public static final int INVOKEINTERFACE = 185;
    static final int LDC = 18;
    static final int GETSTATIC = 178;
    static final int INVOKEDYNAMIC = 186;

    private static final int LDC2_W = 20;
    private static final int IINC = 132;
    private static final int LOOKUPSWITCH = 171;
    private static final int NEW = 187;
    private static final int ANEWARRAY = 189;
    private static final int CHECKCAST = 192;
    private static final int INSTANCEOF = 193;
    private static final int WIDE = 196;
    private static final int MULTIANEWARRAY = 197;
    /** By opcode, 50 to a line. A zero stands for a length that varies. */
    private static final byte[] LENGTHS = ("11111111111111112323322222111111111111111111111111"
            + "11112222211111111111111111111111111111111111111111"
            + "11111111111111111111111111111111311111111111111111"
            + "11133333333333333332001111113333333553231133110433"
            + "55").getBytes(StandardCharsets.ISO_8859_1);

    private Instructions() {
    }

    public static int length(byte[] code, int at) {
        int opcode = code[at] & 0xff;
        if (LENGTHS[opcode] != '0') {
            return LENGTHS[opcode] - '0';
        } else if (opcode == WIDE) {
            return (code[at + 1] & 0xff) == IINC ? 6 : 4;
        }
        // Both switches begin at a multiple of 4, with the default's offset.
        int table = at + 4 & -4;
        PackReader operands = new PackReader(code, table + 4);
        return table - at + (opcode == LOOKUPSWITCH ? 8 + 8 * operands.i4() : 16 + 4 * (-operands.i4() + operands.i4()));
    }

    /** The index of an instruction that {@link #namesAConstant}, as JVMCI's ConstantPool takes it. */
    public static int constant(byte[] code, int at) {
        return code[at] == LDC ? code[at + 1] & 0xff : (code[at + 1] & 0xff) << Byte.SIZE | code[at + 2] & 0xff;
    }

    static boolean namesAConstant(int opcode) {
        return opcode < GETSTATIC ? opcode >= LDC && opcode <= LDC2_W
                : opcode <= NEW || opcode == ANEWARRAY || opcode == CHECKCAST || opcode == INSTANCEOF || opcode == MULTIANEWARRAY;
    }
}
