// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static org.rvcrypto.graal.asm.Abi.*;

import com.oracle.svm.core.config.ObjectLayout;
import com.oracle.svm.core.graal.code.SubstrateCallingConvention;
import com.oracle.svm.core.graal.code.SubstrateCallingConventionType;
import com.oracle.svm.core.graal.meta.SubstrateRegisterConfig;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import jdk.vm.ci.code.CallingConvention;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.code.ValueKindFactory;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.JavaType;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.lir.RISCV64RegisterConfig;
import org.rvcrypto.graal.lir.Unsupported;

/**
 * The psABI's calling convention, which Java methods follow too, except that they save no register for their callers. SubstrateVM's own
 * configuration hands out tp, and misplaces a ninth floating-point argument.
 */
public final class ImageRegisterConfig extends RISCV64RegisterConfig implements SubstrateRegisterConfig {
    private static final List<Register> SAVED_FOR_C = Stream.concat(Stream.of(THREAD, HEAP_BASE),
            ALLOCATABLE.stream().filter(RISCV64RegisterConfig::isSavedByC)).toList();

    private final MetaAccessProvider metaAccess;
    private final TargetDescription target;

    public ImageRegisterConfig(ConfigKind kind, MetaAccessProvider metaAccess, TargetDescription target) {
        super(kind == ConfigKind.NATIVE_TO_JAVA ? SAVED_FOR_C : List.of());
        this.metaAccess = metaAccess;
        this.target = target;
    }

    /** A place may have another kind than its value: see {@link ImageNodeLIRBuilder#visitInvokeArguments}. */
    @Override
    public CallingConvention getCallingConvention(CallingConvention.Type anyType, JavaType returnType, JavaType[] parameters,
            ValueKindFactory<?> kinds) {
        SubstrateCallingConventionType type = (SubstrateCallingConventionType) anyType;
        if (type.customABI()) {
            throw Unsupported.feature("calls through java.lang.foreign");
        }
        Iterator<Register> integers = ARGUMENTS.iterator();
        Iterator<Register> floats = FLOAT_ARGUMENTS.iterator();
        JavaKind[] declared = Stream.of(parameters).map(parameter -> kindOf(parameter, type)).toArray(JavaKind[]::new);
        AllocatableValue[] places = new AllocatableValue[parameters.length];
        int stackBytes = 0;
        for (int i = 0; i < places.length; i++) {
            JavaKind kind = declared[i].getStackKind();
            if (kind.isNumericFloat() && floats.hasNext()) {
                places[i] = floats.next().asValue(kinds.getValueKind(kind));
            } else if (integers.hasNext()) {
                JavaKind bits = kind == JavaKind.Float ? JavaKind.Int : kind == JavaKind.Double ? JavaKind.Long : kind;
                places[i] = integers.next().asValue(kinds.getValueKind(bits));
            } else {
                // C may read the whole slot of an int.
                boolean widened = kind == JavaKind.Int && type.nativeABI() && type.outgoing;
                places[i] = StackSlot.get(kinds.getValueKind(widened ? JavaKind.Long : kind), stackBytes, !type.outgoing);
                stackBytes += Long.BYTES;
            }
        }
        JavaKind result = returnType == null ? JavaKind.Void : kindOf(returnType, type).getStackKind();
        return new SubstrateCallingConvention(type, declared, stackBytes,
                result == JavaKind.Void ? Value.ILLEGAL : getReturnRegister(result).asValue(kinds.getValueKind(result)), places);
    }

    @Override
    public List<Register> getCallingConventionRegisters(CallingConvention.Type type, JavaKind kind) {
        return kind.isNumericFloat() ? FLOAT_ARGUMENTS : ARGUMENTS;
    }

    private JavaKind kindOf(JavaType javaType, SubstrateCallingConventionType type) {
        return ObjectLayout.getCallSignatureKind(type.nativeABI() && !type.outgoing, javaType, metaAccess, target);
    }
}
