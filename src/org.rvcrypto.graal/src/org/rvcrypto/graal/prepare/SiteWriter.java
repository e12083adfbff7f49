// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.HashMap;
import java.util.Map;
import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotHostBackend;
import jdk.graal.compiler.hotspot.meta.HotSpotHostForeignCallsProvider;
import jdk.vm.ci.code.BytecodeFrame;
import jdk.vm.ci.code.DebugInfo;
import jdk.vm.ci.code.Location;
import jdk.vm.ci.code.RegisterValue;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.code.site.Call;
import jdk.vm.ci.code.site.ConstantReference;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.code.site.DataSectionReference;
import jdk.vm.ci.code.site.ImplicitExceptionDispatch;
import jdk.vm.ci.code.site.Infopoint;
import jdk.vm.ci.code.site.InfopointReason;
import jdk.vm.ci.code.site.Mark;
import jdk.vm.ci.code.site.Site;
import jdk.vm.ci.hotspot.HotSpotConstant;
import jdk.vm.ci.hotspot.HotSpotMetaspaceConstant;
import jdk.vm.ci.hotspot.HotSpotObjectConstant;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaValue;
import jdk.vm.ci.meta.PrimitiveConstant;
import jdk.vm.ci.meta.RawConstant;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.runtime.loader.SiteReader;
import org.rvcrypto.graal.runtime.loader.VmValue;

/** Writes a root's sites and frame states for {@link SiteReader}. It refuses whatever that could not bind to another process. */
final class SiteWriter {
    private static final Map<ForeignCallDescriptor, VmValue> VM_CALLS = Map.of(
            HotSpotBackend.IC_MISS_HANDLER, VmValue.INLINE_CACHE_MISS,
            HotSpotHostForeignCallsProvider.NMETHOD_ENTRY_BARRIER, VmValue.ENTRY_BARRIER,
            HotSpotHostBackend.DEOPT_BLOB_UNCOMMON_TRAP, VmValue.UNCOMMON_TRAP,
            HotSpotHostBackend.DEOPT_BLOB_UNPACK, VmValue.UNPACK,
            HotSpotHostBackend.DEOPT_BLOB_UNPACK_WITH_EXCEPTION_IN_TLS, VmValue.UNPACK_WITH_EXCEPTION);

    private final SymbolWriter symbols;
    private final PackWriter frames = new PackWriter();
    private final Map<String, Integer> frameIndices = new HashMap<>();

    SiteWriter(SymbolWriter symbols) {
        this.symbols = symbols;
    }

    /** Once all sites are written. */
    PackWriter frames() {
        return new PackWriter().u2(frameIndices.size()).append(frames);
    }

    void sites(PackWriter pack, Site[] sites) {
        pack.u2(sites.length);
        for (Site site : sites) {
            site(pack.u2(site.pcOffset), site);
        }
    }

    private void site(PackWriter pack, Site site) {
        switch (site) {
            case Mark mark -> pack.u1(SiteReader.MARK).u1((Integer) mark.id);
            case Call call when call.target instanceof ResolvedJavaMethod callee && !call.direct ->
                    state(pack.u1(SiteReader.JAVA_CALL).u2(symbols.method(callee)).u1(call.size), call.debugInfo);
            case Call call when call.target instanceof ForeignCallLinkage callee && VM_CALLS.containsKey(callee.getDescriptor()) -> {
                pack.u1(SiteReader.VM_CALL).u1(VM_CALLS.get(callee.getDescriptor()).ordinal()).u1(call.size).flag(call.debugInfo != null);
                if (call.debugInfo != null) {
                    state(pack, call.debugInfo);
                }
            }
            case ImplicitExceptionDispatch check -> state(pack.u1(SiteReader.HANDLED_NULL_CHECK).u2(check.dispatchOffset), check.debugInfo);
            case Infopoint poll when poll.reason == InfopointReason.SAFEPOINT -> state(pack.u1(SiteReader.POLL), poll.debugInfo);
            case Infopoint check when check.reason == InfopointReason.IMPLICIT_EXCEPTION -> state(pack.u1(SiteReader.NULL_CHECK), check.debugInfo);
            case DataPatch patch when patch.reference instanceof DataSectionReference place -> pack.u1(SiteReader.DATA).u2(place.getOffset());
            case DataPatch patch when patch.reference instanceof ConstantReference known -> constant(pack, (HotSpotConstant) known.getConstant());
            default -> throw new GraalError("a root has a site that cannot be stored: %s", site);
        }
    }

    private void constant(PackWriter pack, HotSpotConstant constant) {
        if (constant instanceof HotSpotObjectConstant object) {
            symbols.writeObject(pack.u1(SiteReader.OBJECT), object);
        } else if (((HotSpotMetaspaceConstant) constant).asResolvedJavaType() instanceof ResolvedJavaType type) {
            pack.u1(SiteReader.CLASS).u2(symbols.type(type));
        } else {
            pack.u1(SiteReader.METHOD).u2(symbols.method(((HotSpotMetaspaceConstant) constant).asResolvedJavaMethod()));
        }
        pack.flag(constant.isCompressed());
    }

    private void state(PackWriter pack, DebugInfo state) {
        GraalError.guarantee(state.getVirtualObjectMapping() == null && state.getCalleeSaveInfo() == null, "a root has %s", state);
        Location[] references = Hidden.field(state.getReferenceMap(), "objects", Location[].class);
        Location[] bases = Hidden.field(state.getReferenceMap(), "derivedBase", Location[].class);
        int[] sizes = Hidden.field(state.getReferenceMap(), "sizeInBytes", int[].class);
        pack.u2(frame(state.frame())).u1(references.length);
        for (int i = 0; i < references.length; i++) {
            location(pack, references[i]).flag(bases[i] != null);
            if (bases[i] != null) {
                location(pack, bases[i]);
            }
            pack.u1(sizes[i]);
        }
        pack.u1(Hidden.intField(state.getReferenceMap(), "maxRegisterSize"));
    }

    private static PackWriter location(PackWriter pack, Location place) {
        GraalError.guarantee(place.isStack() || place.offset == 0, "a reference lies inside %s", place);
        return place.isStack() ? pack.u1(SiteReader.ON_STACK).u2(place.offset) : pack.u1(place.reg.number);
    }

    private int frame(BytecodeFrame frame) {
        GraalError.guarantee(frame.numLocks == 0 && !frame.rethrowException, "a root has the frame %s", frame);
        PackWriter pack = new PackWriter().flag(frame.caller() != null);
        if (frame.caller() != null) {
            pack.u2(frame(frame.caller()));
        }
        pack.u2(symbols.method(frame.getMethod())).u2(frame.getBCI() == frame.getMethod().getCodeSize() - 1 ? SiteReader.AT_END : frame.getBCI())
                .flag(frame.duringCall).u1(frame.numLocals).u1(frame.values.length);
        for (int i = 0; i < frame.values.length; i++) {
            pack.u1((i < frame.numLocals ? frame.getLocalValueKind(i) : frame.getStackValueKind(i - frame.numLocals)).ordinal());
            value(pack, frame.values[i]);
        }
        if (frameIndices.putIfAbsent(pack.digest(), frameIndices.size()) == null) {
            frames.append(pack);
        }
        return frameIndices.get(pack.digest());
    }

    void value(PackWriter pack, JavaValue value) {
        switch (value) {
            case Value dead when dead.equals(Value.ILLEGAL) -> pack.u1(SiteReader.DEAD);
            case JavaConstant none when none.isNull() -> pack.u1(SiteReader.NULL);
            case PrimitiveConstant number when !(number instanceof RawConstant) ->
                    pack.u1(SiteReader.NUMBER).u1(number.getJavaKind().ordinal()).i8(number.getRawValue());
            case RegisterValue register -> pack.u1(SiteReader.REGISTER).u1(register.getRegister().number).flag(isWide(register));
            case StackSlot slot -> pack.u1(SiteReader.SLOT).flag(isWide(slot)).i4(slot.getRawOffset()).flag(slot.getRawAddFrameSize());
            case HotSpotObjectConstant object -> symbols.writeObject(pack.u1(SiteReader.OBJECT), object);
            default -> throw new GraalError("a root's frame has a value that cannot be stored: %s", value);
        }
    }

    private static boolean isWide(Value value) {
        return value.getPlatformKind() == RISCV64Kind.QWORD;
    }
}
