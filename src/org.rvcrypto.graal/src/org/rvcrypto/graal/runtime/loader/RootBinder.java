// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.ArrayList;
import java.util.List;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.code.site.Site;
import jdk.vm.ci.hotspot.HotSpotCompiledNmethod;
import jdk.vm.ci.hotspot.HotSpotConstantReflectionProvider;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCIBackend;
import jdk.vm.ci.runtime.JVMCICompiler;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** Turns a stored root into code for this process, in the form that JVMCI installs. RootWriter has the other half of the format. */
public final class RootBinder {
    /** Gives the addresses at which a routine and the guard of memory outside the heap are called. */
    public interface Kernels {
        /** Takes the routine's index. */
        long address(int routine);

        long guard();
    }

    /** @param code the instructions, with every number in place that HotSpot does not fill in itself */
    public record Bound(HotSpotResolvedJavaMethod method, byte[] code, HotSpotCompiledNmethod compiled) {
    }

    private final HotSpotVMConfigAccess vm;
    private final JVMCIBackend backend;
    private final Kernels kernels;
    private final long[] values = new long[VmValue.values().length];

    public RootBinder(HotSpotVMConfigAccess vm, JVMCIBackend backend, Kernels kernels) {
        this.vm = vm;
        this.backend = backend;
        this.kernels = kernels;
        for (VmValue value : VmValue.values()) {
            values[value.ordinal()] = value.in(vm);
        }
    }

    /**
     * @param off the optional routines that have no kernel
     * @param reliedOn more methods whose redefinition must make HotSpot drop the code
     */
    public Bound bind(RootPack.Version version, long off, List<ResolvedJavaMethod> reliedOn) throws Unavailable {
        PackReader pack = version.content().copy();
        RootSymbols symbols = new RootSymbols(pack, backend.getMetaAccess(), off);
        HotSpotResolvedJavaMethod method = symbols.method(pack.u2());
        byte[] code = pack.array();
        for (int i = pack.u2(); i > 0; i--) {
            bindNumber(pack, code, symbols, off);
        }
        byte[] data = pack.array();
        int dataAlignment = pack.u1();
        int frameBytes = pack.u2();
        SiteReader reader = new SiteReader(pack, symbols, values, (HotSpotConstantReflectionProvider) backend.getConstantReflection());
        StackSlot rescueSlot = (StackSlot) reader.value();
        DataPatch[] dataPatches = reader.sites().toArray(new DataPatch[0]);
        Site[] sites = reader.sites().toArray(new Site[0]);
        List<ResolvedJavaMethod> methods = new ArrayList<>(reliedOn);
        methods.addAll(symbols.methods());
        int entry = JVMCICompiler.INVOCATION_ENTRY_BCI;
        return new Bound(method, code, new HotSpotCompiledNmethod("rvcrypto", code, code.length, sites, null,
                methods.toArray(new ResolvedJavaMethod[0]), null, data, dataAlignment, dataPatches, false, frameBytes, rescueSlot, method, entry,
                method.allocateCompileId(entry), 0, false));
    }

    private void bindNumber(PackReader pack, byte[] code, RootSymbols symbols, long off) {
        Binding binding = Binding.values()[pack.u1()];
        int position = pack.u2();
        int source = pack.u1();
        int index = pack.u2();
        long value;
        if (source == Binding.Source.VM_VALUE.ordinal()) {
            value = values[index];
        } else if (source == Binding.Source.GUARD.ordinal()) {
            value = kernels.guard();
        } else if (source == Binding.Source.METHOD_SLOT.ordinal()) {
            value = VmValue.slotOf(symbols.method(index), vm);
        } else {
            value = (off >>> index & 1) == 0 ? kernels.address(index) : 0;
        }
        binding.apply(code, position, value + pack.i4());
    }
}
