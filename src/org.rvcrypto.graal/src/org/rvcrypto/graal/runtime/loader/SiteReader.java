// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.vm.ci.code.BytecodeFrame;
import jdk.vm.ci.code.DebugInfo;
import jdk.vm.ci.code.Location;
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
import jdk.vm.ci.hotspot.HotSpotConstantReflectionProvider;
import jdk.vm.ci.hotspot.HotSpotForeignCallTarget;
import jdk.vm.ci.hotspot.HotSpotReferenceMap;
import jdk.vm.ci.meta.Constant;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.JavaValue;
import jdk.vm.ci.meta.PlatformKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.VMConstant;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.meta.ValueKind;
import jdk.vm.ci.riscv64.RISCV64;
import jdk.vm.ci.riscv64.RISCV64Kind;

/** Reads the places in a root that HotSpot must know of, with their frame states. SiteWriter has the other half of the format. */
public final class SiteReader {
    public static final int MARK = 0;
    public static final int JAVA_CALL = 1;
    public static final int VM_CALL = 2;
    public static final int POLL = 3;
    public static final int NULL_CHECK = 4;
    public static final int HANDLED_NULL_CHECK = 5;
    public static final int DATA = 6;
    public static final int CLASS = 7;
    public static final int METHOD = 8;
    public static final int OBJECT = 9;

    /** The values of a frame, beside an {@link #OBJECT}. */
    public static final int DEAD = 10;
    public static final int NULL = 11;
    public static final int NUMBER = 12;
    public static final int REGISTER = 13;
    public static final int SLOT = 14;

    /** In the place of the index of a method's last bytecode. */
    public static final int AT_END = 0xffff;

    /** In a reference map, in the place of a register's number. */
    public static final int ON_STACK = 0xff;

    private static final JavaKind[] KINDS = JavaKind.values();
    private static final Width WIDE = new Width(RISCV64Kind.QWORD);
    private static final Width NARROW = new Width(RISCV64Kind.DWORD);

    /** HotSpot asks a value only whether it fills a word. */
    private static final class Width extends ValueKind<Width> {
        Width(PlatformKind kind) {
            super(kind);
        }

        @Override
        public Width changeType(PlatformKind kind) {
            return new Width(kind);
        }
    }

    private final PackReader pack;
    private final RootSymbols symbols;
    private final long[] vmValues;
    private final HotSpotConstantReflectionProvider constants;
    /** Many sites share one, or its callers. */
    private final List<BytecodeFrame> frames = new ArrayList<>();

    SiteReader(PackReader pack, RootSymbols symbols, long[] vmValues, HotSpotConstantReflectionProvider constants) {
        this.pack = pack;
        this.symbols = symbols;
        this.vmValues = vmValues;
        this.constants = constants;
        for (int i = pack.u2(); i > 0; i--) {
            frames.add(frame());
        }
    }

    List<Site> sites() {
        List<Site> sites = new ArrayList<>();
        for (int i = pack.u2(); i > 0; i--) {
            sites.add(site(pack.u2(), pack.u1()));
        }
        return sites;
    }

    private Site site(int position, int tag) {
        return switch (tag) {
            case MARK -> new Mark(position, pack.u1());
            case JAVA_CALL -> new Call(symbols.method(pack.u2()), position, pack.u1(), false, state());
            case VM_CALL -> new Call(new HotSpotForeignCallTarget(vmValues[pack.u1()]), position, pack.u1(), true,
                    pack.flag() ? state() : null);
            case POLL -> new Infopoint(position, state(), InfopointReason.SAFEPOINT);
            case NULL_CHECK -> new Infopoint(position, state(), InfopointReason.IMPLICIT_EXCEPTION);
            case HANDLED_NULL_CHECK -> new ImplicitExceptionDispatch(position, pack.u2(), state());
            case DATA -> {
                DataSectionReference place = new DataSectionReference();
                place.setOffset(pack.u2());
                yield new DataPatch(position, place);
            }
            case CLASS -> patch(position, symbols.type(pack.u2()).klass());
            case METHOD -> patch(position, symbols.method(pack.u2()).getEncoding());
            case OBJECT -> patch(position, object());
            default -> throw new IllegalArgumentException("no site has the tag " + tag);
        };
    }

    private DataPatch patch(int position, Constant constant) {
        return new DataPatch(position, new ConstantReference((VMConstant) (pack.flag() ? ((HotSpotConstant) constant).compress() : constant)));
    }

    private DebugInfo state() {
        DebugInfo state = new DebugInfo(frames.get(pack.u2()));
        int count = pack.u1();
        Location[] references = new Location[count];
        Location[] bases = new Location[count];
        int[] sizes = new int[count];
        for (int i = 0; i < count; i++) {
            references[i] = location();
            bases[i] = pack.flag() ? location() : null;
            sizes[i] = pack.u1();
        }
        state.setReferenceMap(new HotSpotReferenceMap(references, bases, sizes, pack.u1()));
        return state;
    }

    private Location location() {
        int register = pack.u1();
        return register == ON_STACK ? Location.stack(pack.u2()) : Location.register(RISCV64.allRegisters.get(register));
    }

    /** The method may be another update's, with more locals or fewer, if the root has none of its code. Those are dead. */
    private BytecodeFrame frame() {
        BytecodeFrame caller = pack.flag() ? frames.get(pack.u2()) : null;
        ResolvedJavaMethod method = symbols.method(pack.u2());
        int bci = pack.u2();
        boolean duringCall = pack.flag();
        int stored = pack.u1();
        int stack = pack.u1() - stored;
        int locals = method.getMaxLocals();
        JavaValue[] values = new JavaValue[locals + stack];
        JavaKind[] kinds = new JavaKind[values.length];
        Arrays.fill(values, Value.ILLEGAL);
        Arrays.fill(kinds, JavaKind.Illegal);
        for (int i = 0; i < stored + stack; i++) {
            JavaKind kind = KINDS[pack.u1()];
            JavaValue value = value();
            if (i < locals || i >= stored) {
                kinds[i < stored ? i : i - stored + locals] = kind;
                values[i < stored ? i : i - stored + locals] = value;
            }
        }
        return new BytecodeFrame(caller, method, bci == AT_END ? method.getCodeSize() - 1 : bci, false, duringCall, values, kinds, locals, stack, 0);
    }

    JavaValue value() {
        int tag = pack.u1();
        return switch (tag) {
            case DEAD -> Value.ILLEGAL;
            case NULL -> JavaConstant.NULL_POINTER;
            case NUMBER -> JavaConstant.forPrimitive(KINDS[pack.u1()], pack.i8());
            case REGISTER -> RISCV64.allRegisters.get(pack.u1()).asValue(pack.flag() ? WIDE : NARROW);
            case SLOT -> StackSlot.get(pack.flag() ? WIDE : NARROW, pack.i4(), pack.flag());
            case OBJECT -> object();
            default -> throw new IllegalArgumentException("no value has the tag " + tag);
        };
    }

    /** That of a static field, or a string. */
    private JavaConstant object() {
        return constants.forObject(pack.flag() ? symbols.object(pack.u2()) : pack.string().intern());
    }
}
