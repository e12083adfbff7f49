// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.MemoryOp.LD;

import java.util.LinkedHashMap;
import java.util.Map;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.code.CompilationResult;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.runtime.loader.Binding;
import org.rvcrypto.graal.runtime.loader.VmValue;

/**
 * Emits the instructions that hold a number of the running process. For prepared code each gets a form that fits any such number, and a
 * {@link BindingSite}. It serves one pass over a method.
 */
final class ProcessNumbers {
    private record Word(Label label, long value) {
    }

    private final CompilationResult result;
    private final RISCV64MacroAssembler asm;
    private final HotSpotVMConfigAccess vm;
    private final CompilationTarget compilingFor;
    private final Map<Object, Word> words = new LinkedHashMap<>();

    ProcessNumbers(CompilationResult result, RISCV64MacroAssembler asm, HotSpotVMConfigAccess vm, CompilationTarget compilingFor) {
        this.result = result;
        this.asm = asm;
        this.vm = vm;
        this.compilingFor = compilingFor;
    }

    void load(MemoryOp width, Register to, Register base, VmValue offset) {
        load(width, to, base, offset, 0);
    }

    void load(MemoryOp width, Register to, Register base, VmValue offset, int addend) {
        bound(Binding.IMMEDIATE, offset, addend, () -> asm.emit(width, to, base, (int) offset.in(vm) + addend));
    }

    void store(MemoryOp width, Register value, Register base, VmValue offset) {
        bound(Binding.STORE_OFFSET, offset, 0, () -> asm.emit(width, value, base, (int) offset.in(vm)));
    }

    void compute(ImmediateOp op, Register to, Register from, VmValue operand, int addend) {
        bound(Binding.IMMEDIATE, operand, addend, () -> asm.emit(op, to, from, operand.in(vm) + addend));
    }

    /** Loads the value times 4096. */
    void loadUpper(Register to, VmValue upper) {
        bound(Binding.UPPER, upper, 0, () -> asm.lui(to, (int) upper.in(vm)));
    }

    /** Loads a Method from the table that the base register points into. */
    void loadFromSlot(Register to, Register base, HotSpotResolvedJavaMethod method) {
        int offset = VmValue.slotOf(method, vm);
        if (compilingFor.isPrepared()) {
            bound(Binding.IMMEDIATE, method, 0, () -> asm.emit(LD, to, base, offset));
        } else {
            asm.access(LD, to, base, offset);
        }
    }

    void loadAddress(Register to, VmValue address) {
        loadWord(to, address, address.in(vm));
    }

    void loadKernel(Register to, Contract routine) {
        loadWord(to, routine, compilingFor.kernels().address(routine));
    }

    void loadGuard(Register to) {
        loadWord(to, Binding.Source.GUARD, compilingFor.kernels().guard());
    }

    /** Call it once, where control cannot fall in. */
    void emitWords() {
        words.forEach((symbol, word) -> {
            while (asm.position() % Long.BYTES != 0) {
                asm.emitByte(0);
            }
            asm.bind(word.label);
            bound(Binding.WORD, symbol, 0, () -> asm.emitLong(word.value));
        });
    }

    private void loadWord(Register to, Object symbol, long value) {
        if (compilingFor.isPrepared()) {
            asm.load(LD, to, words.computeIfAbsent(symbol, _ -> new Word(new Label(), value)).label);
        } else {
            asm.loadNumber(to, value);
        }
    }

    private void bound(Binding binding, Object symbol, int addend, Runnable code) {
        if (compilingFor.isPrepared()) {
            result.addAnnotation(new BindingSite(asm.position(), binding, symbol, addend));
            asm.uncompressed(code);
        } else {
            code.run();
        }
    }
}
