// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.debug.GraalError;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.aes.Aes;
import org.rvcrypto.graal.family.array.ArrayRoutines;
import org.rvcrypto.graal.family.base64.Base64Blocks;
import org.rvcrypto.graal.family.bignum.BigNumbers;
import org.rvcrypto.graal.family.chacha.ChaCha;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.family.curve.Curves;
import org.rvcrypto.graal.family.digest.Digests;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.family.lattice.Lattices;
import org.rvcrypto.graal.family.mac.Macs;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.KernelTable;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.Selection;
import org.rvcrypto.graal.runtime.Tier;
import org.rvcrypto.graal.runtime.isa.Extension;

/** All families, and their routines in the form that the runtime knows them in. */
public final class Catalogue implements KernelTable {
    public static final List<Family> FAMILIES = List.of(Aes.FAMILY, Ghash.FAMILY, ChaCha.FAMILY, Poly1305.FAMILY, Digests.FAMILY, Macs.FAMILY,
            BigNumbers.FAMILY, Curves.FAMILY, Lattices.FAMILY, ZipChecksums.FAMILY, Base64Blocks.FAMILY, ArrayRoutines.FAMILY);
    public static final List<Routine> ROUTINES = FAMILIES.stream().flatMap(family -> family.routines().stream()).toList();
    public static final List<Routine> INTRINSICS = ROUTINES.stream().filter(Routine::isIntrinsic).toList();
    public static final List<RoutineId> IDS = ROUTINES.stream()
            .map(routine -> new RoutineId(ROUTINES.indexOf(routine), routine.publicName(), routine.isIntrinsic())).toList();

    static {
        GraalError.guarantee(ROUTINES.indexOf(INTRINSICS.getLast()) < Long.SIZE, "the runtime keeps a set of intrinsics in a long");
    }

    private Catalogue() {
    }

    public static RoutineId id(Contract routine) {
        return IDS.get(ROUTINES.indexOf(routine));
    }

    public static Routine routine(RoutineId id) {
        return ROUTINES.get(id.index());
    }

    public static long bits(Collection<Routine> intrinsics) {
        return intrinsics.stream().distinct().mapToLong(routine -> id(routine).bit()).sum();
    }

    public static List<Use> uses() {
        return FAMILIES.stream().flatMap(family -> family.uses().stream()).toList();
    }

    /** What a CPU gets if no kernel fails its self-test. */
    public static Choice choice(Contract routine, Set<Extension> extensions) {
        return new Selection(new Catalogue(), Extension.bits(extensions)).choice(id(routine));
    }

    public static Tier tier(Kernel kernel) {
        return new Tier(kernel.name(), Extension.bits(kernel.needs()),
                kernel.parts().stream().map(part -> new Tier.Part(id(part.routine()), part.kernel())).toList());
    }

    @Override
    public List<RoutineId> routines() {
        return IDS;
    }

    @Override
    public List<Tier> tiers(RoutineId routine) {
        return routine(routine).kernels().stream().map(Catalogue::tier).toList();
    }
}
