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
import jdk.graal.compiler.bytecode.BytecodeStream;
import jdk.graal.compiler.bytecode.Bytecodes;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.vm.ci.code.BytecodePosition;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.meta.Constant;
import jdk.vm.ci.meta.ConstantPool;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64Move;
import org.rvcrypto.graal.runtime.loader.VmValue;

/**
 * How a Java call finds its callee's Method. The arguments are in place by then, and every other allocatable register is free.
 *
 * @param named the interface that the call names, if it only inherits the method. Otherwise null.
 */
record Dispatch(Kind kind, HotSpotResolvedJavaMethod callee, HotSpotResolvedObjectType named) {
    private static final int ITABLE_ENTRY_BYTES = 16;

    enum Kind { DIRECT, VIRTUAL, INTERFACE }

    static Dispatch of(CallTargetNode.InvokeKind invoke, HotSpotResolvedJavaMethod callee, BytecodePosition call, MetaAccessProvider metaAccess) {
        if (invoke.isDirect() || callee.canBeStaticallyBound()) {
            return new Dispatch(Kind.DIRECT, callee, null);
        } else if (!callee.getDeclaringClass().isInterface()) {
            return new Dispatch(Kind.VIRTUAL, callee, null);
        }
        // An interface that declares a public method of Object again gives it no place in the itable.
        ResolvedJavaMethod inObject = metaAccess.lookupJavaType(Object.class).findMethod(callee.getName(), callee.getSignature());
        return inObject != null && inObject.isPublic() ? new Dispatch(Kind.VIRTUAL, (HotSpotResolvedJavaMethod) inObject, null)
                : new Dispatch(Kind.INTERFACE, callee, subinterface(call, callee));
    }

    /** The verifier lets any object pass for an interface, so the call must look. Lowering has dropped the type, but the bytecode has it. */
    private static HotSpotResolvedObjectType subinterface(BytecodePosition call, HotSpotResolvedJavaMethod callee) {
        BytecodeStream code = new BytecodeStream(call.getMethod().getCode());
        code.setBCI(call.getBCI());
        ConstantPool pool = call.getMethod().getConstantPool();
        return code.currentBC() == Bytecodes.INVOKEINTERFACE
                && pool.lookupReferencedType(code.readCPI(), Bytecodes.INVOKEINTERFACE) instanceof HotSpotResolvedObjectType type
                && !type.equals(callee.getDeclaringClass()) ? type : null;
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
        Register entry = T5;
        Label missing = new Label();
        runtime.loadClass(type, RECEIVER);
        if (named != null) {
            findPair(runtime, type, named, entry, missing);
        }
        findPair(runtime, type, callee.getDeclaringClass(), entry, missing);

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

    /** Ends with the entry one pair behind the interface's. */
    private static void findPair(RuntimeSequences runtime, Register type, HotSpotResolvedObjectType sought, Register entry, Label missing) {
        RISCV64MacroAssembler asm = runtime.asm();
        Register wanted = T4;
        loadMetadata(runtime, wanted, sought.klass());
        runtime.numbers().load(LW, entry, type, VmValue.VTABLE_LENGTH);
        asm.addScaled(entry, type, entry, 3);
        Label next = asm.here();
        runtime.numbers().load(LD, T1, entry, VmValue.VTABLE_START);
        asm.emit(ADDI, entry, entry, ITABLE_ENTRY_BYTES);
        asm.branch(BEQ, T1, ZERO, missing);
        asm.branch(BNE, T1, wanted, next);
    }

    private static void loadMetadata(RuntimeSequences runtime, Register result, Constant metadata) {
        RISCV64Move.loadConstant(runtime.crb(), runtime.asm(), result, metadata, Long.BYTES);
    }
}
