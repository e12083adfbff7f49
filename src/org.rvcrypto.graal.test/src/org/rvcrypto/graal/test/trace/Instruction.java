// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * As much of an instruction as the trace checks need. The decoding shares nothing with our assembler.
 *
 * @param word the encoding, of which only the vector kinds use more than the other components tell
 * @param rd the integer register that it may write, or 0
 * @param funct3 as in the four-byte form
 */
record Instruction(Kind kind, int word, int rd, int rs1, int rs2, int funct3, int offset) {
    enum Kind { OTHER, LOAD, STORE, BRANCH, INDIRECT_JUMP, DIVIDE, VECTOR_CONFIGURE, VECTOR_LOAD, VECTOR_STORE, VECTOR_DIVIDE, FORBIDDEN }

    private static final int RA = 1;
    private static final int SP = 2;

    /** In the order of their positions. */
    static SortedMap<Integer, Instruction> decodeAll(byte[] code, int length) {
        ByteBuffer bytes = ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN);
        SortedMap<Integer, Instruction> all = new TreeMap<>();
        for (int at = 0; at < length; at += all.get(at).bytes()) {
            all.put(at, (code[at] & 3) == 3 ? full(bytes.getInt(at)) : compressed(bytes.getChar(at)));
        }
        return all;
    }

    int bytes() {
        return (word & 3) == 3 ? 4 : 2;
    }

    int field(int high, int low) {
        return bits(word, high, low);
    }

    boolean isMasked() {
        return field(25, 25) == 0;
    }

    boolean isIndexed() {
        return field(26, 26) == 1;
    }

    /** Whether the addresses that it touches depend on a vector register. */
    boolean addressesByVector() {
        return (kind == Kind.VECTOR_LOAD || kind == Kind.VECTOR_STORE) && (isMasked() || isIndexed());
    }

    private static Instruction full(int word) {
        int rd = bits(word, 11, 7);
        int funct3 = bits(word, 14, 12);
        int funct6 = bits(word, 31, 26);
        boolean vectorWidth = funct3 == 0 || funct3 > 4;
        Kind kind = switch (bits(word, 6, 0)) {
            case 0x03 -> Kind.LOAD;
            case 0x23 -> Kind.STORE;
            case 0x07 -> vectorWidth ? Kind.VECTOR_LOAD : Kind.FORBIDDEN;
            case 0x27 -> vectorWidth ? Kind.VECTOR_STORE : Kind.FORBIDDEN;
            case 0x63 -> Kind.BRANCH;
            case 0x67 -> Kind.INDIRECT_JUMP;
            case 0x33, 0x3b -> bits(word, 31, 25) == 1 && funct3 >= 4 ? Kind.DIVIDE : Kind.OTHER;
            case 0x57 -> funct3 == 7 ? Kind.VECTOR_CONFIGURE : dividesVectors(funct3, funct6) ? Kind.VECTOR_DIVIDE : Kind.OTHER;
            case 0x13, 0x17, 0x1b, 0x37, 0x6f, 0x77 -> Kind.OTHER;
            case 0x73 -> funct3 == 0 ? Kind.FORBIDDEN : Kind.OTHER;
            default -> Kind.FORBIDDEN;
        };
        boolean writesInteger = switch (bits(word, 6, 0)) {
            case 0x07, 0x23, 0x27, 0x63, 0x77 -> false;
            case 0x57 -> funct3 == 7 || funct3 == 2 && funct6 == 0x10;
            default -> true;
        };
        return new Instruction(kind, word, writesInteger ? rd : 0, bits(word, 19, 15), bits(word, 24, 20), funct3,
                kind == Kind.STORE ? word >> 25 << 5 | rd : word >> 20);
    }

    /** vdiv and vrem, or vfdiv, vfrdiv and the group of vfsqrt. */
    private static boolean dividesVectors(int funct3, int funct6) {
        return funct3 % 4 == 2 && funct6 / 4 == 8 || funct3 % 4 == 1 && (funct6 / 2 == 0x10 || funct6 == 0x13);
    }

    private static Instruction compressed(int half) {
        int funct3 = bits(half, 15, 13);
        int rd = bits(half, 11, 7);
        int shortRs1 = 8 + bits(half, 9, 7);
        int shortRd = 8 + bits(half, 4, 2);
        // Two octal digits: the quadrant and funct3.
        return switch (bits(half, 1, 0) * 8 + funct3) {
            case 000 -> other(half, shortRd);
            case 002, 006 -> access(half, shortRd, shortRs1, bits(half, 5, 5) << 6 | bits(half, 12, 10) << 3 | bits(half, 6, 6) << 2);
            case 003, 007 -> access(half, shortRd, shortRs1, bits(half, 6, 5) << 6 | bits(half, 12, 10) << 3);
            case 010, 011, 012, 013, 020 -> other(half, rd);
            case 014 -> other(half, shortRs1);
            case 015 -> other(half, 0);
            case 016, 017 -> new Instruction(Kind.BRANCH, half, 0, shortRs1, 0, funct3 - 6, 0);
            case 022 -> access(half, rd, SP, bits(half, 3, 2) << 6 | bits(half, 12, 12) << 5 | bits(half, 6, 4) << 2);
            case 023 -> access(half, rd, SP, bits(half, 4, 2) << 6 | bits(half, 12, 12) << 5 | bits(half, 6, 5) << 3);
            case 024 -> bits(half, 6, 2) != 0 ? other(half, rd) : new Instruction(Kind.INDIRECT_JUMP, half, bits(half, 12, 12) * RA, rd, 0, 0, 0);
            case 026 -> access(half, 0, SP, bits(half, 8, 7) << 6 | bits(half, 12, 9) << 2);
            case 027 -> access(half, 0, SP, bits(half, 9, 7) << 6 | bits(half, 12, 10) << 3);
            default -> new Instruction(Kind.FORBIDDEN, half, 0, 0, 0, 0, 0);
        };
    }

    private static Instruction other(int half, int rd) {
        return new Instruction(Kind.OTHER, half, rd, 0, 0, 0, 0);
    }

    private static Instruction access(int half, int data, int base, int offset) {
        boolean store = bits(half, 15, 15) == 1;
        return new Instruction(store ? Kind.STORE : Kind.LOAD, half, store ? 0 : data, base, 0, bits(half, 14, 13), offset);
    }

    private static int bits(int value, int high, int low) {
        return value >>> low & (1 << high - low + 1) - 1;
    }
}
