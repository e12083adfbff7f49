// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.code.site.Site;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.hotspot.backend.BindingSite;
import org.rvcrypto.graal.runtime.loader.Binding;
import org.rvcrypto.graal.runtime.loader.RootBinder;
import org.rvcrypto.graal.runtime.loader.VmValue;

/** Writes one compiled root for {@link RootBinder}, with no trace of the process that compiled it. */
final class RootWriter {
    private RootWriter() {
    }

    /** The routines whose kernels it calls. */
    static Set<Routine> kernelsOf(RootCompiler.Compiled root) {
        return bindings(root).map(BindingSite::symbol).filter(Routine.class::isInstance).map(Routine.class::cast).collect(Collectors.toSet());
    }

    /** The arguments after the first are those of {@link SymbolWriter#write}. */
    static PackWriter write(RootCompiler.Compiled root, List<String> triggers, Set<Routine> optional) {
        CompilationResult result = root.result();
        ResolvedJavaMethod method = result.getMethods()[0];
        GraalError.guarantee((result.getAssumptions() == null || result.getAssumptions().length == 0) && !result.hasUnsafeAccess(),
                "%s assumes more than can be stored", method);
        SymbolWriter symbols = new SymbolWriter(method, root.premises());
        PackWriter body = new PackWriter().u2(symbols.method(method));
        // An inlined method may have left no frame, and its class must still be initialised.
        Stream.of(result.getMethods()).filter(ResolvedJavaMethod::isStatic).forEach(symbols::method);
        byte[] code = Arrays.copyOf(result.getTargetCode(), result.getTargetCodeSize());
        PackWriter bindings = new PackWriter().u2(bindings(root).count());
        bindings(root).forEach(site -> {
            site.binding().apply(code, site.getPosition(), 0);
            writeSymbol(bindings.u1(site.binding().ordinal()).u2(site.getPosition()), site.symbol(), symbols).i4(site.addend());
        });
        DataPatch[] patches = Hidden.field(root.code(), "dataSectionPatches", DataPatch[].class);
        body.array(code).append(bindings).array(Hidden.field(root.code(), "dataSection", byte[].class))
                .u1(result.getDataSection().getSectionAlignment()).u2(result.getTotalFrameSize());
        SiteWriter writer = new SiteWriter(symbols);
        PackWriter sites = new PackWriter();
        writer.value(sites, result.getCustomStackArea());
        writer.sites(sites, patches);
        writer.sites(sites, Hidden.field(root.code(), "sites", Site[].class));
        return symbols.write(triggers, optional).append(body).append(writer.frames()).append(sites);
    }

    private static PackWriter writeSymbol(PackWriter pack, Object symbol, SymbolWriter symbols) {
        return switch (symbol) {
            case VmValue value -> pack.u1(Binding.Source.VM_VALUE.ordinal()).u2(value.ordinal());
            case Binding.Source guard -> pack.u1(guard.ordinal()).u2(0);
            case Routine routine -> pack.u1(Binding.Source.KERNEL.ordinal()).u2(Catalogue.id(routine).index());
            default -> pack.u1(Binding.Source.METHOD_SLOT.ordinal()).u2(symbols.method((ResolvedJavaMethod) symbol));
        };
    }

    private static Stream<BindingSite> bindings(RootCompiler.Compiled root) {
        return root.result().getCodeAnnotations().stream().filter(BindingSite.class::isInstance).map(BindingSite.class::cast);
    }
}
