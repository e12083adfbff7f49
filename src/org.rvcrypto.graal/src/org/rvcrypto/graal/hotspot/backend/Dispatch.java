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
import jdk.vm.ci.meta.Constant;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64Move;
import org.rvcrypto.graal.loader.VmValue;

/** How a Java call finds its callee's Method. The arguments are in place by then, and every other allocatable register is free. */
record Dispatch(Kind kind, HotSpotResolvedJavaMethod callee) {
    private static final int ITABLE_ENTRY_BYTES = 16;

    enum Kind { DIRECT, VIRTUAL, INTERFACE }

    static Dispatch of(CallTargetNode.InvokeKind invoke, HotSpotResolvedJavaMethod callee, MetaAccessProvider metaAccess) {
        if (invoke.isDirect() || callee.canBeStaticallyBound()) {
            return new Dispatch(Kind.DIRECT, callee);
        } else if (!callee.getDeclaringClass().isInterface()) {
            return new Dispatch(Kind.VIRTUAL, callee);
        }
        // An interface that declares a public method of Object again gives it no place in the itable.
        ResolvedJavaMethod inObject = metaAccess.lookupJavaType(Object.class).findMethod(callee.getName(), callee.getSignature());
        return inObject != null && inObject.isPublic() ? new Dispatch(Kind.VIRTUAL, (HotSpotResolvedJavaMethod) inObject)
                : new Dispatch(Kind.INTERFACE, callee);
    }

    /** Ends with the Method in its register, and the address to call in t1. */
    void findEntry(RuntimeSequences runtime) {
        Label entryKnown = new Label();
        switch (kind) {
            case DIRECT -> loadMetadata(runtime, METHOD, callee.getEncoding());
            case VIRTUAL -> {
                runtime.loadClass(METHOD, RECEIVER);
                runtime.numbers().loadFromSlot(METHOD, METHOD, callee);
            }
            case INTERFACE -> searchItable(runtime, entryKnown);
        }
        runtime.numbers().load(LD, T1, METHOD, VmValue.COMPILED_ENTRY);
        runtime.asm().bind(entryKnown);
    }

    /** Behind a class's vtable stand pairs of an interface and the offset of its methods, ended by null. An abstract method is null too. */
    private void searchItable(RuntimeSequences runtime, Label entryKnown) {
        RISCV64MacroAssembler asm = runtime.asm();
        ProcessNumbers numbers = runtime.numbers();
        Register type = T3;
        Register wanted = T4;
        Register entry = T5;
        Label missing = new Label();
        runtime.loadClass(type, RECEIVER);
        loadMetadata(runtime, wanted, callee.getDeclaringClass().klass());
        numbers.load(LW, entry, type, VmValue.VTABLE_LENGTH);
        asm.addScaled(entry, type, entry, 3);
        Label next = asm.here();
        numbers.load(LD, T1, entry, VmValue.VTABLE_START);
        asm.emit(ADDI, entry, entry, ITABLE_ENTRY_BYTES);
        asm.branch(BEQ, T1, ZERO, missing);
        asm.branch(BNE, T1, wanted, next);

        numbers.load(LW, entry, entry, VmValue.VTABLE_START, Long.BYTES - ITABLE_ENTRY_BYTES);
        asm.emit(ADD, entry, entry, type);
        numbers.loadFromSlot(METHOD, entry, callee);
        asm.branch(BEQ, METHOD, ZERO, missing);
        RISCV64HotSpotFrame.of(runtime.crb()).outOfLine(missing, () -> {
            // This stub resolves the call from its bytecode, and so throws the IncompatibleClassChangeError or the AbstractMethodError.
            loadMetadata(runtime, METHOD, callee.getEncoding());
            numbers.loadAddress(T1, VmValue.WRONG_METHOD);
            asm.jmp(entryKnown);
        });
    }

    private static void loadMetadata(RuntimeSequences runtime, Register result, Constant metadata) {
        RISCV64Move.loadConstant(runtime.crb(), runtime.asm(), result, metadata, Long.BYTES);
    }
}
