// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.METHOD;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.RECEIVER;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.Constant;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64Move;

/** How a Java call finds its callee's Method. The arguments are in place by then, and every other allocatable register is free. */
enum Dispatch {
    DIRECT, VIRTUAL, INTERFACE;

    private static final int ITABLE_ENTRY_BYTES = 16;
    /** An interface method's vtable index is this minus its place in the itable. */
    private static final int FIRST_ITABLE_INDEX = -10;

    static Dispatch of(CallTargetNode.InvokeKind kind, ResolvedJavaMethod callee) {
        if (kind.isDirect() || callee.canBeStaticallyBound()) {
            return DIRECT;
        }
        return callee.getDeclaringClass().isInterface() ? INTERFACE : VIRTUAL;
    }

    /** Ends with the Method in its register, or jumps to {@code entryKnown} with the address to call in t1. */
    void findMethod(RuntimeSequences runtime, HotSpotResolvedJavaMethod callee, Label entryKnown) {
        switch (this) {
            case DIRECT -> loadMetadata(runtime, METHOD, callee.getEncoding());
            case VIRTUAL -> {
                runtime.loadClass(METHOD, RECEIVER);
                runtime.asm().access(LD, METHOD, METHOD, callee.vtableEntryOffset(callee.getDeclaringClass()));
            }
            case INTERFACE -> searchItable(runtime, callee, entryKnown);
        }
    }

    /** Behind a class's vtable stand pairs of an interface and the offset of its methods, ended by null. */
    private static void searchItable(RuntimeSequences runtime, HotSpotResolvedJavaMethod callee, Label entryKnown) {
        RISCV64MacroAssembler asm = runtime.asm();
        HotSpotVMConfigAccess vm = new HotSpotVMConfigAccess(runtime.config().getStore());
        Register type = T3;
        Register wanted = T4;
        Register entry = T5;
        Label found = new Label();
        runtime.loadClass(type, RECEIVER);
        loadMetadata(runtime, wanted, callee.getDeclaringClass().klass());
        loadMetadata(runtime, METHOD, callee.getEncoding());
        asm.emit(LW, entry, type, vm.getFieldValue("CompilerToVM::Data::Klass_vtable_length_offset", Integer.class));
        asm.emit(SLLI, entry, entry, 3);
        asm.emit(ADD, entry, entry, type);
        asm.emit(ADDI, entry, entry, vm.getFieldValue("CompilerToVM::Data::Klass_vtable_start_offset", Integer.class));
        Label next = asm.here();
        asm.emit(LD, T1, entry, 0);
        asm.emit(ADDI, entry, entry, ITABLE_ENTRY_BYTES);
        asm.branch(BEQ, T1, wanted, found);
        asm.branch(BNE, T1, ZERO, next);
        // This stub resolves the call from its bytecode, and so throws the IncompatibleClassChangeError.
        asm.li(T1, vm.getFieldValue("CompilerToVM::Data::SharedRuntime_handle_wrong_method_stub", Long.class));
        asm.jmp(entryKnown);

        asm.bind(found);
        asm.emit(LW, entry, entry, Long.BYTES - ITABLE_ENTRY_BYTES);
        asm.emit(ADD, entry, entry, type);
        asm.emit(LW, T1, METHOD, vm.getFieldOffset("Method::_vtable_index", Integer.class));
        asm.emit(SLLI, T1, T1, 3);
        asm.emit(SUB, entry, entry, T1);
        asm.emit(LD, METHOD, entry, FIRST_ITABLE_INDEX * Long.BYTES);
    }

    private static void loadMetadata(RuntimeSequences runtime, Register result, Constant metadata) {
        RISCV64Move.loadConstant(runtime.crb(), runtime.asm(), result, metadata, Long.BYTES);
    }
}
