// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.vm.ci.code.BytecodeFrame;
import jdk.vm.ci.code.RegisterValue;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.code.site.Call;
import jdk.vm.ci.code.site.ConstantReference;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.code.site.Infopoint;
import jdk.vm.ci.code.site.Mark;
import jdk.vm.ci.code.site.Site;
import jdk.vm.ci.hotspot.HotSpotCompiledCode;
import jdk.vm.ci.hotspot.HotSpotForeignCallTarget;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaValue;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.prepare.PrepareRoots;
import org.rvcrypto.graal.prepare.RootCompiler;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.Layout;
import org.rvcrypto.graal.runtime.loader.Pack;
import org.rvcrypto.graal.runtime.loader.RootBinder;
import org.rvcrypto.graal.runtime.loader.RootPack;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/**
 * Binds the product's stored roots to this JVM, and compares each with what Graal compiles here. It prints a hash of all the code. The
 * arguments are the product's folder, and whether the roots use Zbb.
 */
public final class Relocation {
    private static final RootBinder.Kernels ADDRESSES = new RootCompiler.Placeholders(0x7a5c_3e1f_0000L, 0x1110);

    private Relocation() {
    }

    public static void main(String[] arguments) throws Unavailable, ReflectiveOperationException {
        HotSpotJVMCIRuntime jvmci = HotSpotJVMCIRuntime.runtime();
        HotSpotVMConfigAccess vm = new HotSpotVMConfigAccess(jvmci.getConfigStore());
        Layout layout = Layout.of(vm, Boolean.parseBoolean(arguments[1]) ? Set.of(Extension.ZBA, Extension.ZBB) : Set.of());
        RootBinder binder = new RootBinder(vm, jvmci.getHostJVMCIBackend(), ADDRESSES);
        RootCompiler compiler = new RootCompiler(layout, ADDRESSES);
        Set<Routine> all = new PrepareRoots().routines();
        int hash = 0;
        for (RootPack.Root root : new RootPack(Pack.open(Path.of(arguments[0]), layout.packName())).roots()) {
            Set<Routine> own = all.stream().filter(routine -> Catalogue.id(routine).isIn(root.owners())).collect(Collectors.toSet());
            for (RootPack.Version version : root.versions()) {
                RootCompiler.Compiled compiled = compiler.compile(JdkMethod.parse(root.method()), version == root.versions().getFirst() ? all : own);
                RootBinder.Bound bound = binder.bind(version, 0, List.of());
                assertArrayEquals(root.method(), Arrays.copyOf(compiled.result().getTargetCode(), compiled.result().getTargetCodeSize()),
                        bound.code());
                assertEquals(root.method(), contents(compiled.code()), contents(bound.compiled()));
                hash = 31 * hash + Arrays.hashCode(bound.code());
            }
        }
        System.out.println(layout.packName() + " " + hash);
    }

    /** What HotSpot gets beside the instructions. */
    private static List<Object> contents(HotSpotCompiledCode code) throws ReflectiveOperationException {
        List<Object> contents = new ArrayList<>(List.of(Arrays.toString((byte[]) field(code, "dataSection")), field(code, "totalFrameSize")));
        for (String sites : List.of("dataSectionPatches", "sites")) {
            for (Site site : (Site[]) field(code, sites)) {
                contents.add(List.of(site.pcOffset, switch (site) {
                    case Call call when call.target instanceof HotSpotForeignCallTarget target -> List.of(field(target, "address"), state(call));
                    case Call call -> List.of(call.target, state(call));
                    case Infopoint point -> List.of(point.reason, state(point));
                    case DataPatch patch -> patch.reference instanceof ConstantReference known ? known.getConstant() : patch.reference.toString();
                    default -> ((Mark) site).id;
                }));
            }
        }
        return contents;
    }

    private static List<Object> state(Infopoint site) {
        List<Object> state = new ArrayList<>();
        for (BytecodeFrame frame = site.debugInfo == null ? null : site.debugInfo.frame(); frame != null; frame = frame.caller()) {
            state.addAll(List.of(site.debugInfo.getReferenceMap().toString(), frame.getMethod(), frame.getBCI(), frame.duringCall));
            for (JavaValue value : frame.values) {
                state.add(switch (value) {
                    case RegisterValue register -> register.getRegister();
                    case StackSlot slot -> slot.getRawOffset();
                    case JavaConstant none when none.isNull() -> "null";
                    default -> value;
                });
            }
        }
        return state;
    }

    private static Object field(Object holder, String name) throws ReflectiveOperationException {
        Field field = (holder instanceof HotSpotCompiledCode ? HotSpotCompiledCode.class : HotSpotForeignCallTarget.class).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(holder);
    }
}
