// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.rvcrypto.graal.asm.AtomicOp;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.CsrOp;
import org.rvcrypto.graal.asm.FloatOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64Assembler;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.UnaryOp;

/** Every scalar instruction, with operands that exercise each bit of each field, and immediates on both sides of every limit. */
final class ScalarSamples {
    static final int[] IMMEDIATES = {-2049, -2048, -1366, -33, -32, -17, -16, -1, 0, 1, 2, 4, 8, 10, 11, 15, 16, 31, 32, 63, 64, 1365, 2047, 2048};
    /** Any four in a row differ. */
    static final int[] NUMBERS = {0, 1, 2, 4, 8, 16, 31};

    private static final List<String> FENCE_SETS = List.of("0", "w", "r", "rw", "o", "ow", "or", "orw",
            "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw", "16");

    private final List<Sample> samples = new ArrayList<>();

    private ScalarSamples() {
    }

    static List<Sample> all() {
        ScalarSamples all = new ScalarSamples();
        for (int turn = 0; turn < NUMBERS.length; turn++) {
            all.integers(register('x', turn), register('x', turn + 1), register('x', turn + 2));
            all.atomics(register('x', turn), register('x', turn + 1), register('x', turn + 2));
            all.system(register('x', turn), register('x', turn + 1));
            all.jumps(register('x', turn), register('x', turn + 1));
            all.floats(turn);
        }
        all.withoutRegisters();
        return all.samples;
    }

    /** Branches back, jumps back, and for each instruction that has a short form, every register pair and every immediate near its range. */
    static List<Sample> nearCompressedForms() {
        ScalarSamples all = new ScalarSamples();
        for (Register first : RISCV64.cpuRegisters) {
            for (Register second : RISCV64.cpuRegisters) {
                for (RegisterOp op : List.of(RegisterOp.ADD, RegisterOp.ADDW, RegisterOp.SUB, RegisterOp.SUBW, RegisterOp.AND, RegisterOp.OR,
                        RegisterOp.XOR)) {
                    Stream.of(first, ZERO).forEach(third -> all.registers(op, first, second, third));
                    Stream.of(first, ZERO).forEach(third -> all.registers(op, first, third, second));
                }
                IntStream.of(0, 16).forEach(value -> all.immediates(first, second, value));
            }
            Stream.of(BranchOp.values()).forEach(op -> all.branch(op, first, ZERO, -2));
            Stream.of(BranchOp.values()).forEach(op -> all.branch(op, ZERO, first, -2));
            IntStream.rangeClosed(-33, 32).forEach(value -> all.upper(first, value));
        }
        for (int value = -530; value <= 1030; value++) {
            all.immediates(SP, SP, value);
            all.immediates(A5, SP, value);
            all.immediates(S1, S1, value);
        }
        for (int value = -33; value <= 32; value++) {
            all.immediates(T6, ZERO, value);
        }
        for (int distance = 0; distance >= -2052; distance -= 2) {
            all.branch(distance % 4 == 0 ? BranchOp.BEQ : BranchOp.BNE, A3, ZERO, distance);
            all.toLabel(distance, RISCV64MacroAssembler::jmp, "jal", ZERO, distance);
        }
        return all.samples;
    }

    static Register register(char kind, int turn) {
        return register(kind == 'f', NUMBERS[turn % NUMBERS.length]);
    }

    private static Register register(boolean floating, int number) {
        return RISCV64.allRegisters.get(floating ? RISCV64.f0.number + number : number);
    }

    private void integers(Register rd, Register rs1, Register rs2) {
        Stream.of(RegisterOp.values()).forEach(op -> registers(op, rd, rs1, rs2));
        Stream.of(UnaryOp.values()).forEach(op -> add(asm -> asm.emit(op, rd, rs1), op, rd, rs1));
        IntStream.of(IMMEDIATES).forEach(value -> immediates(rd, rs1, value));
        IntStream.of(-0x80000, -1, 0, 1, 0x55555, 0x2aaaa, 0x7ffff).forEach(value -> upper(rd, value));
    }

    private void registers(RegisterOp op, Register rd, Register rs1, Register rs2) {
        add(asm -> asm.emit(op, rd, rs1, rs2), op, rd, rs1, rs2);
    }

    private void immediates(Register rd, Register rs1, int value) {
        for (ImmediateOp op : ImmediateOp.values()) {
            add(asm -> asm.emit(op, rd, rs1, value), op, rd, rs1, value);
        }
        for (MemoryOp op : MemoryOp.values()) {
            Register data = register(op.name().startsWith("F"), rd.encoding);
            add(asm -> asm.emit(op, data, rs1, value), op, data, value + "(" + rs1 + ")");
        }
        add(asm -> asm.jalr(rd, rs1, value), "jalr", rd, value + "(" + rs1 + ")");
    }

    private void upper(Register rd, int value) {
        add(asm -> asm.lui(rd, value), "lui", rd, value & 0xfffff);
        add(asm -> asm.auipc(rd, value), "auipc", rd, value & 0xfffff);
    }

    private void atomics(Register rd, Register source, Register address) {
        for (AtomicOp op : AtomicOp.values()) {
            for (AtomicOp.Ordering ordering : AtomicOp.Ordering.values()) {
                String suffix = switch (ordering) {
                    case RELAXED -> "";
                    case RELEASE -> ".rl";
                    case ACQUIRE -> ".aq";
                    case ACQUIRE_RELEASE -> ".aqrl";
                };
                String sources = (op == AtomicOp.LR && source.equals(ZERO) ? "" : source + ", ") + "(" + address + ")";
                Map.of(16, ".h", 32, ".w", 64, ".d").forEach(
                        (bits, width) -> add(asm -> asm.emit(op, bits, ordering, rd, source, address), op + width + suffix, rd, sources));
            }
        }
    }

    private void system(Register rd, Register source) {
        for (CsrOp op : CsrOp.values()) {
            for (int csr : new int[] {-1, 0, 0x555, 0xaaa, 0xfff, 0x1000}) {
                if (op.name().endsWith("I")) {
                    IntStream.of(-1, 0, 10, 21, 31, 32).forEach(value -> add(asm -> asm.emit(op, rd, csr, value), op, rd, csr, value));
                } else {
                    add(asm -> asm.emit(op, rd, csr, source), op, rd, csr, source);
                }
            }
        }
    }

    private void floats(int turn) {
        for (FloatOp op : FloatOp.values()) {
            Register[] registers = IntStream.range(0, op.operands().length()).mapToObj(i -> register(op.operands().charAt(i), turn + i))
                    .toArray(Register[]::new);
            String operands = Stream.of(registers).map(Sample::spell).collect(Collectors.joining(", "));
            add(asm -> asm.emit(op, registers), op, operands + (op.rounds() ? ", rne" : ""));
            for (FloatOp.Rounding rounding : FloatOp.Rounding.values()) {
                add(asm -> asm.emit(op, rounding, registers), op, operands + (op.rounds() ? ", " + rounding : ""));
            }
        }
    }

    private void jumps(Register first, Register second) {
        for (int distance : new int[] {-4096, -2732, -2, 0, 4, 1364, 2730, 4094}) {
            Stream.of(BranchOp.values()).forEach(op -> branch(op, first, second, distance));
            toLabel(distance, (asm, label) -> asm.jal(first, label), "jal", first, distance);
        }
    }

    private void withoutRegisters() {
        for (int distance : new int[] {-1 << 20, -0xaaaac, -2050, 4, 0x55554, 0xaaaaa, (1 << 20) - 2}) {
            toLabel(distance, RISCV64MacroAssembler::jmp, "jal", ZERO, distance);
        }
        for (String earlier : FENCE_SETS) {
            for (String later : FENCE_SETS) {
                add(asm -> asm.fence(FENCE_SETS.indexOf(earlier), FENCE_SETS.indexOf(later)), "fence", earlier, later);
            }
        }
        add(asm -> asm.fence(RISCV64Assembler.FENCE_READ, RISCV64Assembler.FENCE_WRITE), "fence", "r", "w");
        add(RISCV64Assembler::fenceTso, "fence.tso");
        add(RISCV64Assembler::fenceI, "fence.i");
        add(RISCV64Assembler::ecall, "ecall");
        add(RISCV64Assembler::ebreak, "ebreak");
        add(RISCV64Assembler::nop, "nop");
        add(RISCV64Assembler::ensureUniquePC, "nop");
        add(RISCV64Assembler::halt, "csrrw", ZERO, "cycle", ZERO);
        add(RISCV64MacroAssembler::ret, "ret");
        add(asm -> asm.mv(A0, T6), "mv", A0, T6);
        add(asm -> asm.not(A0, T6), "not", A0, T6);
    }

    private void branch(BranchOp op, Register rs1, Register rs2, int distance) {
        toLabel(distance, (asm, label) -> asm.branch(op, rs1, rs2, label), op, rs1, rs2, distance);
    }

    private void toLabel(int distance, BiConsumer<RISCV64MacroAssembler, Label> jump, Object mnemonic, Object... operands) {
        Label label = new Label();
        Sample bare = Sample.of(asm -> jump.accept(asm, label), mnemonic, operands);
        samples.add(new Sample(bare.text(), asm -> {
            label.reset();
            if (distance <= 0) {
                asm.bind(label);
                Programs.padTo(asm, -distance);
            }
        }, bare.body(), asm -> {
            if (distance > 0) {
                Programs.padTo(asm, distance);
                asm.bind(label);
            }
        }));
    }

    private void add(Consumer<RISCV64MacroAssembler> body, Object mnemonic, Object... operands) {
        samples.add(Sample.of(body, mnemonic, operands));
    }
}
