// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.crypto.KEM;
import jdk.graal.compiler.nodes.ValueNode;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.lattice.runtime.DsaGlue;
import org.rvcrypto.graal.family.lattice.runtime.DsaSet;
import org.rvcrypto.graal.family.lattice.runtime.KemGlue;
import org.rvcrypto.graal.family.lattice.runtime.KemSet;
import org.rvcrypto.graal.family.lattice.runtime.LatticeCases;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.plugins.GlueSite;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.isa.Extension;

/** ML-KEM and ML-DSA. Each kernel does whole operations in every parameter set, with Keccak built in. */
public final class Lattices {
    /** See {@link KemSet}. */
    public static final Routine KEM = Routine.intrinsic("int mlKem(address work)", "com.sun.crypto.provider.ML_KEM")
            .serving("ML-KEM's keys, capsules and secrets. HotSpot's intrinsics are for its parts, as with the next.")
            .replacingWhole("ML_KEM$K_PKE_KeyPair generateK_PkeKeyPair(byte[] seed)", KemGlue.class,
                    site -> ofKem(site, "beforeKeys", "afterKeys", site.get("seed")))
            .replacingWhole("ML_KEM$ML_KEM_EncapsulateResult encapsulate(ML_KEM$ML_KEM_EncapsulationKey key, byte[] seed)", KemGlue.class,
                    site -> ofKem(site, "beforeCapsule", "afterCapsule", site.field(site.get("key"), "keyBytes"), site.get("seed")))
            .replacingWhole("byte[] decapsulate(ML_KEM$ML_KEM_DecapsulationKey key, ML_KEM$K_PKE_CipherText capsule)", KemGlue.class,
                    site -> ofKem(site, "beforeSecret", "afterSecret", site.field(site.get("key"), "keyBytes"),
                            site.field(site.get("capsule"), "encryptedBytes")))
            .relyingOn("ML_KEM.<init>")
            .testedBy(LatticeCases.KEM, 0xc71b58c1d2ac536aL)
            .tiers(() -> tiers(KemKernel::kernel));

    /** See {@link DsaSet}. */
    public static final Routine DSA = Routine.intrinsic("int mlDsa(address work)", "sun.security.provider.ML_DSA")
            .serving("ML-DSA's keys and signatures")
            .replacingWhole("ML_DSA$ML_DSA_KeyPair generateKeyPairInternal(byte[] seed)", DsaGlue.class,
                    site -> ofDsa(site, "beforeKeys", "afterKeys", PluginSite.THIS, "seed"))
            .replacingWhole("ML_DSA$ML_DSA_Signature signInternal(byte[] message, byte[] seed, byte[] key)", DsaGlue.class,
                    site -> ofDsa(site, "beforeSignature", "afterSignature", "message", "seed", "key"))
            .replacingWhole("boolean verifyInternal(byte[] key, byte[] message, byte[] signature)", DsaGlue.class,
                    site -> ofDsa(site, "beforeCheck", "afterCheck", PluginSite.THIS, "key", "message", "signature"))
            .relyingOn("ML_DSA.<init>")
            .testedBy(LatticeCases.DSA, 0xed45d61abfd2d31cL)
            .tiers(() -> tiers(DsaKernel::kernel));

    public static final Family FAMILY = new Family(Lattices.class, List.of(KEM, DSA),
            List.of(Use.of("ML-KEM", "the key", KEM), Use.of("ML-DSA", "the key", DSA)), List.of(new Family.Headline("ML-KEM, ML-DSA", KEM)));

    private Lattices() {
    }

    private static void ofKem(GlueSite site, String before, String after, ValueNode... more) {
        site.between(before, after, KemSet.ML_KEM_512.bytes / Long.BYTES, withField(site, "mlKem_k", more));
    }

    private static void ofDsa(GlueSite site, String before, String after, String... names) {
        site.between(before, after, DsaSet.ML_DSA_44.bytes(DsaSet.VERIFY) / Long.BYTES, withField(site, "mlDsa_k", site.all(names)));
    }

    /** The field tells the parameter sets apart. */
    private static ValueNode[] withField(GlueSite site, String name, ValueNode... more) {
        return Stream.concat(Stream.of(site.field(site.get(PluginSite.THIS), name)), Stream.of(more)).toArray(ValueNode[]::new);
    }

    private static List<Kernel> tiers(BiFunction<String, Extension[], Kernel> kernel) {
        return List.of(kernel.apply("v-zbb", new Extension[] {Extension.V, Extension.ZBA, Extension.ZBB}),
                kernel.apply("zbb", new Extension[] {Extension.ZBA, Extension.ZBB}), kernel.apply("scalar", new Extension[0]));
    }
}
