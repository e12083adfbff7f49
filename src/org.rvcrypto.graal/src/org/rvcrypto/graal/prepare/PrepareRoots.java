// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.RecordedPins;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.Fingerprint;
import org.rvcrypto.graal.runtime.loader.Layout;
import org.rvcrypto.graal.runtime.loader.Pin;
import org.rvcrypto.graal.runtime.loader.Pins;
import org.rvcrypto.graal.runtime.loader.RootPack;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/**
 * Writes the {@link RootPack} of each layout that shares this JVM's headers and width of references, and so its offsets of fields. Its
 * argument is the product's folder. It prints a line for each intrinsic whose pins do not hold in this JDK, and leaves its roots out.
 */
public final class PrepareRoots {
    private final MetaAccessProvider metaAccess = HotSpotJVMCIRuntime.runtime().getHostJVMCIBackend().getMetaAccess();
    private final HotSpotVMConfigAccess vm = new HotSpotVMConfigAccess(HotSpotJVMCIRuntime.runtime().getConfigStore());
    private final List<Pin> recorded = RecordedPins.read();
    private final List<Routine> intrinsics = new ArrayList<>();

    public PrepareRoots() {
        Pins pins = RecordedPins.inThisJdk();
        for (Routine routine : Catalogue.INTRINSICS) {
            Pin broken = pins.broken(Catalogue.id(routine));
            if (broken != null) {
                System.out.println(Pins.reason(broken) + ", so no root is prepared for " + routine);
            } else if (!routine.keepsHotSpotsStub()) {
                intrinsics.add(routine);
            }
        }
    }

    public static void main(String[] arguments) throws IOException, Unavailable {
        PrepareRoots preparation = new PrepareRoots();
        Layout own = Layout.of(preparation.vm, Extension.RV64GC);
        for (Layout.References references : Layout.References.values()) {
            if ((references == Layout.References.WIDE) == (own.references() == Layout.References.WIDE)) {
                preparation.prepare(new Layout(references, own.compactHeaders(), false), Path.of(arguments[0]));
                preparation.prepare(new Layout(references, own.compactHeaders(), true), Path.of(arguments[0]));
            }
        }
    }

    public void prepare(Layout layout, Path product) throws IOException {
        RootCompiler compiler = new RootCompiler(layout, new RootCompiler.Placeholders(0, 0));
        Map<String, Pin> pins = new TreeMap<>();
        recorded.forEach(pin -> pins.put(pin.member(), pin));
        Map<JdkMethod, List<Routine>> owners = new LinkedHashMap<>();
        intrinsics.forEach(each -> each.roots().forEach(root -> owners.computeIfAbsent(root, _ -> new ArrayList<>()).add(each)));
        PackWriter roots = new PackWriter().u2(owners.size());
        owners.forEach((root, its) -> writeRoot(roots, compiler, root, its, pins));

        PackWriter pack = new PackWriter().i8(Layout.premises(vm, metaAccess));
        Map<String, Long> triggers = new TreeMap<>();
        Catalogue.INTRINSICS.forEach(each -> each.triggers().forEach(name -> triggers.merge(name, Catalogue.id(each).bit(), Long::sum)));
        pack.u2(triggers.size());
        triggers.forEach((name, routines) -> pack.string(name).i8(routines));
        pack.u2(pins.size());
        for (Pin pin : pins.values()) {
            LongStream.of(pin.fingerprints()).forEach(pack.u1(pin.fingerprints().length)::i8);
            pack.string(pin.member()).i8(pin.routines());
        }
        pack.append(roots).save(product, layout.packName());
    }

    /** The routines whose plugins act in the first version of any root. */
    public Set<Routine> routines() {
        return Set.copyOf(intrinsics);
    }

    /**
     * A root that several intrinsics share serves whichever of them have kernels. One that also reaches the kernels of others has a second
     * version without them, for when they are off.
     */
    private void writeRoot(PackWriter pack, RootCompiler compiler, JdkMethod root, List<Routine> owners, Map<String, Pin> pins) {
        Set<Routine> own = Set.copyOf(owners);
        Set<Routine> optional = own.size() > 1 ? own : Set.of();
        List<RootCompiler.Compiled> versions = new ArrayList<>(List.of(compiler.compile(root, routines())));
        GraalError.guarantee(RootWriter.kernelsOf(versions.getFirst()).containsAll(own), "%s does not reach the kernels of %s", root, own);
        if (!own.containsAll(RootWriter.kernelsOf(versions.getFirst()))) {
            versions.add(compiler.compile(root, own));
        }
        versions.removeIf(version -> RootWriter.kernelsOf(version).isEmpty());
        pack.string(root.qualified()).i8(Catalogue.bits(own)).u1(owners.getFirst().delaySeconds(root)).u1(versions.size());
        for (RootCompiler.Compiled version : versions) {
            List<String> triggers = owners.stream().flatMap(each -> each.triggers().stream()).toList();
            pack.i8(Catalogue.bits(RootWriter.kernelsOf(version)) & ~Catalogue.bits(optional)).i8(Catalogue.bits(optional))
                    .section(RootWriter.write(version, triggers, optional));
            // A root that only calls glue has none of its method's code, and so serves each update that the pins know.
            for (ResolvedJavaMethod inlined : owners.getFirst().keepsNoCodeOf(root) ? new ResolvedJavaMethod[0] : version.result().getMethods()) {
                pin(inlined, Catalogue.bits(own), pins);
            }
        }
    }

    /** Frame states name bytecodes by their index. The runtime's own methods are part of the pack's key. */
    private static void pin(ResolvedJavaMethod method, long routines, Map<String, Pin> pins) {
        if (!RootParsing.isOurs(method)) {
            String member = SymbolWriter.nameOf(method).qualified();
            long others = pins.containsKey(member) ? pins.get(member).routines() : 0;
            pins.put(member, new Pin(member, new long[] {Fingerprint.of(method)}, others | routines));
        }
    }
}
