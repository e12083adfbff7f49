// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.asm.Abi.*;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/** Follows the log of one call, fails at the first broken promise, and collects the {@link Footprint}. */
final class Replay {
    private static final int[] KEPT = Stream.of(RA, GP, TP, FP, S7, S11).mapToInt(register -> register.encoding).toArray();
    private static final int WHOLE_REGISTERS = 0x08;
    private static final int MASK_BITS = 0x0b;

    private final CpuLog log;
    private final Bounds bounds;
    private final int vlenb;
    private final boolean scalarsMayBeMisaligned;
    private final Footprint footprint = new Footprint();
    /** The values of {@link #KEPT} on entry; null between runs. */
    private long[] kept;
    /** From its first call of another kernel on, a kernel keeps its return address on the stack. */
    private boolean hasCalled;
    private int runs;
    private int position;
    private long stackPointer;
    private int vl;
    private int vlmax;
    private int elementBytes;

    Replay(CpuLog log, Bounds bounds, int vlen, boolean scalarsMayBeMisaligned) {
        this.log = log;
        this.bounds = bounds;
        this.vlenb = vlen / Byte.SIZE;
        this.scalarsMayBeMisaligned = scalarsMayBeMisaligned;
    }

    static boolean watches(Instruction instruction) {
        return instruction.kind() != Instruction.Kind.OTHER || instruction.rd() == SP.encoding
                || IntStream.of(KEPT).anyMatch(register -> register == instruction.rd());
    }

    /** The log stands at the registers as they were before this instruction. */
    void step(int at, Instruction instruction, int instructionBytes) {
        position = at;
        checkRegisters();
        long first = log.integer(instruction.rs1());
        switch (instruction.kind()) {
            case LOAD, STORE -> {
                int bytes = 1 << instruction.funct3() % 4;
                access(first + instruction.offset(), bytes, scalarsMayBeMisaligned ? 1 : bytes, instruction.kind() == Instruction.Kind.STORE);
            }
            case VECTOR_LOAD, VECTOR_STORE -> vectorAccess(instruction, first, instruction.kind() == Instruction.Kind.VECTOR_STORE);
            case VECTOR_CONFIGURE -> configure(instruction, first);
            case BRANCH -> note(Footprint.Aspect.BRANCH, isTaken(instruction.funct3(), first, log.integer(instruction.rs2())) ? 1 : 0);
            case INDIRECT_JUMP -> {
                hasCalled |= instruction.rd() == RA.encoding;
                jump(first + instruction.offset(), instructionBytes);
            }
            case DIVIDE -> {
                note(Footprint.Aspect.DIVISION, first);
                note(Footprint.Aspect.DIVISION, log.integer(instruction.rs2()));
            }
            case VECTOR_DIVIDE -> footprint.addVectorDivision(position);
            case FORBIDDEN -> throw violation(String.format("a kernel may not execute 0x%x", instruction.word()));
            default -> { }
        }
    }

    Footprint finish() {
        assertTrue("the log does not end with the kernel's return", runs > 0 && kept == null);
        return footprint;
    }

    private void checkRegisters() {
        if (kept == null) {
            assertEquals("where the log of a run starts", 0, position);
            kept = IntStream.of(KEPT).mapToLong(log::integer).toArray();
            hasCalled = false;
            runs++;
        }
        for (int i = hasCalled ? 1 : 0; i < KEPT.length; i++) {
            if (log.integer(KEPT[i]) != kept[i]) {
                throw violation("x" + KEPT[i] + " has changed");
            }
        }
        stackPointer = log.integer(SP.encoding);
        long depth = KernelCall.STACK_POINTER - stackPointer;
        if (depth % 16 != 0 || depth < 0 || depth > KernelCall.STACK_BYTES) {
            throw violation("sp is " + depth + " bytes below its place on entry");
        }
    }

    private void jump(long target, int instructionBytes) {
        note(Footprint.Aspect.JUMP_TARGET, target);
        if (target == kept[0]) {
            kept = null;
        } else if (Long.compareUnsigned(target - Machine.CODE_ADDRESS, instructionBytes) >= 0) {
            throw violation("a jump leaves the kernel");
        }
    }

    /** As the {@link QemuCpu} does it, which splits fewer than two full groups evenly. */
    private void configure(Instruction instruction, long requested) {
        boolean immediate = instruction.field(31, 30) == 3;
        int type = instruction.field(31, 30) == 2 ? (int) log.integer(instruction.rs2()) : instruction.field(27, 20);
        int log2Lmul = type << 29 >> 29;
        int previousVlmax = vlmax;
        elementBytes = 1 << (type >> 3 & 7);
        vlmax = (vlenb << 3 + log2Lmul) / 8 / elementBytes;
        if (immediate || instruction.rs1() != 0) {
            long avl = immediate ? instruction.rs1() : requested;
            vl = (int) (avl < 0 || avl >= 2 * vlmax ? vlmax : avl > vlmax ? (avl + 1) / 2 : avl);
        } else if (instruction.rd() != 0) {
            vl = vlmax;
        } else if (vlmax != previousVlmax) {
            throw violation("vl is kept while VLMAX changes");
        }
        note(Footprint.Aspect.VL, vl);
    }

    private void vectorAccess(Instruction instruction, long base, boolean store) {
        int width = 1 << instruction.funct3() % 4;
        int fields = instruction.field(31, 29) + 1;
        boolean unitStride = instruction.field(27, 26) == 0;
        if (unitStride && !instruction.isMasked()) {
            int bytes = switch (instruction.rs2()) {
                case WHOLE_REGISTERS -> fields * vlenb;
                case MASK_BITS -> Math.ceilDiv(vl, Byte.SIZE);
                default -> vl * fields * width;
            };
            if (bytes > 0) {
                access(base, bytes, width, store);
            }
            return;
        }
        int size = instruction.isIndexed() ? elementBytes : width;
        long stride = unitStride ? fields * size : log.integer(instruction.rs2());
        for (int i = 0; i < vl; i++) {
            long active = instruction.isMasked() ? log.element(0, i / Byte.SIZE, 1) >> i % Byte.SIZE & 1 : 1;
            note(Footprint.Aspect.MASK, active);
            if (active == 1) {
                long offset = instruction.isIndexed() ? log.element(instruction.rs2() + i * width / vlenb, i * width % vlenb, width) : i * stride;
                access(base + offset, fields * size, size, store);
            }
        }
    }

    private void access(long address, int bytes, int alignment, boolean store) {
        String fault = address % alignment != 0 ? "misaligned" : bounds.allow(address, bytes, store, stackPointer) ? null : "out of bounds";
        if (fault != null) {
            throw violation("a " + (store ? "store" : "load") + " of " + bytes + " bytes at " + bounds.describe(address) + " is " + fault);
        }
        note(Footprint.Aspect.ADDRESS, address);
    }

    private static boolean isTaken(int funct3, long left, long right) {
        boolean holds = funct3 < 4 ? left == right : funct3 < 6 ? left < right : Long.compareUnsigned(left, right) < 0;
        return holds == (funct3 % 2 == 0);
    }

    private void note(Footprint.Aspect aspect, long value) {
        footprint.add(position, aspect, value);
    }

    private AssertionError violation(String what) {
        return new AssertionError(String.format("at 0x%x: %s", position, what));
    }
}
