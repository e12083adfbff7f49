// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** What a function does, as far as its first jump tells. */
public enum FunctionShape {
    /** Straight code whose last instruction calls HotSpot's report of an Unimplemented(), which never returns. */
    UNIMPLEMENTED,
    /** Straight code that returns, as after the source change that the manual gives. */
    EMPTY,
    UNKNOWN;

    private static final int RET = 0x00008067;
    private static final int COMPRESSED_RET = 0x8082;

    public static FunctionShape of(ElfFile.Symbol function, long reportUnimplemented) {
        ByteBuffer code = ByteBuffer.wrap(function.code()).order(ByteOrder.LITTLE_ENDIAN);
        int previous = 0;
        while (code.remaining() >= 2) {
            long address = function.address() + code.position();
            int instruction = code.getChar();
            if ((instruction & 3) == 3 && code.remaining() >= 2) {
                instruction |= code.getChar() << 16;
            }
            if (instruction == RET || instruction == COMPRESSED_RET) {
                return EMPTY;
            } else if (jumps(instruction)) {
                return !code.hasRemaining() && target(previous, instruction, address) == reportUnimplemented ? UNIMPLEMENTED : UNKNOWN;
            }
            previous = instruction;
        }
        return UNKNOWN;
    }

    private static boolean jumps(int instruction) {
        int funct3 = instruction >> 13 & 7;
        return switch (instruction & 3) {
            case 1 -> funct3 >= 5;
            case 2 -> funct3 == 4 && (instruction & 0x7c) == 0;
            case 3 -> (instruction & 0x60) == 0x60;
            default -> false;
        };
    }

    /** Where a jal goes, or a jalr behind the auipc of its base register; otherwise -1. */
    private static long target(int previous, int jump, long address) {
        if ((jump & 0x7f) == 0x6f) {
            return address + (jump >> 31 << 20 | jump & 0xff000 | (jump >> 20 & 1) << 11 | (jump >> 21 & 0x3ff) << 1);
        }
        boolean pair = (jump & 0x7f) == 0x67 && (previous & 0x7f) == 0x17 && (previous >> 7 & 31) == (jump >> 15 & 31);
        return pair ? address - 4 + (previous & ~0xfff) + (jump >> 20) : -1;
    }
}
