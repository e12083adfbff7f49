// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import static org.rvcrypto.graal.asm.Abi.*;

import com.oracle.svm.core.graal.code.CGlobalDataInfo;
import com.oracle.svm.core.graal.code.CGlobalDataReference;
import com.oracle.svm.core.meta.SubstrateMethodPointerConstant;
import jdk.graal.compiler.code.CompilationResult;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.site.ConstantReference;
import jdk.vm.ci.code.site.Reference;
import jdk.vm.ci.meta.VMConstant;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * Code for what has no place until the image is laid out. Each is a pair: lui or auipc for the upper 20 bits, then an I-type instruction for
 * the lower 12. {@link ImageCodeCache} fills them in.
 */
public final class Placeholders {
    private Placeholders() {
    }

    /** The caller records it as a direct call. */
    public static void call(RISCV64MacroAssembler asm) {
        asm.uncompressed(() -> {
            asm.auipc(RA, 0);
            asm.jalr(RA, RA, 0);
        });
    }

    /** A compressed reference, or the header of a new object. */
    public static void heapOffset(CompilationResult result, RISCV64MacroAssembler asm, Register to, VMConstant constant) {
        result.recordDataPatch(asm.position(), new ConstantReference(constant));
        asm.uncompressed(() -> {
            asm.lui(to, 0);
            asm.emit(ImmediateOp.ADDI, to, to, 0);
        });
    }

    public static void codeAddress(CompilationResult result, RISCV64MacroAssembler asm, Register to, SubstrateMethodPointerConstant method) {
        nearby(result, asm, to, new ConstantReference(method), false);
    }

    /** The address of another file's symbol stands in a word of ours, which the dynamic linker sets. */
    public static void globalAddress(CompilationResult result, RISCV64MacroAssembler asm, Register to, CGlobalDataInfo global) {
        nearby(result, asm, to, new CGlobalDataReference(global), global.isSymbolReference());
    }

    private static void nearby(CompilationResult result, RISCV64MacroAssembler asm, Register to, Reference place, boolean load) {
        result.recordDataPatch(asm.position(), place);
        asm.uncompressed(() -> {
            asm.auipc(to, 0);
            if (load) {
                asm.emit(MemoryOp.LD, to, to, 0);
            } else {
                asm.emit(ImmediateOp.ADDI, to, to, 0);
            }
        });
    }
}
