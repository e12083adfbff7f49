// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.nodes.ValueNode;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.curve.runtime.CurveCases;
import org.rvcrypto.graal.family.curve.runtime.Ed25519Glue;
import org.rvcrypto.graal.family.curve.runtime.NistCurve;
import org.rvcrypto.graal.family.curve.runtime.NistGlue;
import org.rvcrypto.graal.family.curve.runtime.Work;
import org.rvcrypto.graal.family.curve.runtime.X25519Glue;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The elliptic curves. Each kernel does whole operations, on the numbers of a {@link Work}, which the contracts list in their order. A point
 * is its x and y. The JDK's methods are their own roots, and glue in Java stands between their objects and that array.
 */
public final class Curves {
    private static final String EC = "sun.security.ec.";
    private static final String ELEMENT = "sun.security.util.math.IntegerModuloP";
    private static final String POINT = EC + "point.AffinePoint";
    private static final String SPEC = "java.security.spec.";

    /** MULTIPLY takes a scalar and a u, both below 2^255, and MULTIPLY_BASE only the scalar. Both give a u. */
    public static final Routine X25519 = Routine.intrinsic("int x25519(address work)", EC + "XECOperations")
            .serving("X25519's keys and secrets. HotSpot has no such intrinsic, nor the next two.")
            .replacingWhole("java.math.BigInteger computePublic(byte[] scalar)", X25519Glue.class,
                    site -> site.between("beforePublicKey", "afterPublicKey", Work.LONGS, site.field(site.get(PluginSite.THIS), "field"),
                            site.get("scalar")))
            .replacingWhole("byte[] encodedPointMultiply(byte[] scalar, java.math.BigInteger u)", X25519Glue.class,
                    site -> site.between("beforeSecret", "afterSecret", Work.LONGS, site.field(site.get(PluginSite.THIS), "field"),
                            site.get("scalar"), site.get("u")))
            .relyingOn("XECOperations.<init>", "XECOperations.pruneK")
            .testedBy(CurveCases.X25519, 0x6fe9fd957dd0d738L)
            .tiers(() -> List.of(X25519Kernel.kernel("mul-zba", Extension.ZBA), X25519Kernel.kernel("mul")));

    /**
     * MULTIPLY_BASE takes a scalar below 2^255, and gives a point. VERIFY takes two such scalars s and k and a point A, and gives sB - kA. DECODE
     * takes a y as its second number, and gives both its x, unless it has none.
     */
    public static final Routine ED25519 = Routine.intrinsic("int ed25519(address work)", EC + "ed.EdDSAOperations")
            .serving("Ed25519's keys and signatures")
            .replacingWhole(SPEC + "EdECPoint computePublic(byte[] key)", Ed25519Glue.class,
                    site -> site.between("beforePublicKey", "afterPublicKey", Work.LONGS, site.field(site.get(PluginSite.THIS), "params"),
                            site.get("key")))
            .replacingWhole("byte[] sign(" + SPEC + "EdDSAParameterSpec kind, byte[] key, byte[] message)", Ed25519Glue.class,
                    site -> site.between("beforeSignature", "afterSignature", Work.LONGS, site.all(PluginSite.THIS, "kind", "key", "message")))
            .replacingWhole("boolean verify(" + SPEC + "EdDSAParameterSpec kind, " + POINT
                    + " key, byte[] encodedKey, byte[] message, byte[] signature)",
                    Ed25519Glue.class, site -> site.between("beforeCheck", "afterCheck", Work.LONGS,
                            site.all(PluginSite.THIS, "kind", "key", "encodedKey", "message", "signature")))
            .replacingWhole(POINT + " Ed25519Operations.decodeAffinePoint(java.util.function.Function failure, int parity, " + ELEMENT + " y)",
                    Ed25519Glue.class, site -> site.between("beforeDecoding", "afterDecoding", Work.LONGS, site.all("parity", "y")))
            .triggeredBy("Ed25519Operations").relyingOn("Ed25519Operations.<init>", "Ed25519Operations.basePointMultiply")
            .testedBy(CurveCases.ED25519, 0x8c0a5df1e4e3ba4cL)
            .tiers(() -> List.of(Ed25519Kernel.kernel("mul-zba", Extension.ZBA), Ed25519Kernel.kernel("mul")));

    /**
     * The operation names the {@link NistCurve} too. A point that is not on the curve is refused, and the neutral one is given as (0, 0).
     *
     * <p>MULTIPLY takes a scalar and a point, and MULTIPLY_BASE only the scalar; both give a point. DECODE takes the same as MULTIPLY, and gives
     * zeros. SIGN takes a nonce, anything, a digest and a key, and gives r and s, unless one is zero. VERIFY takes s, a point, a digest, r, and
     * another x that r may stand for; it gives 1 or 0.
     */
    public static final Routine NIST = Routine.intrinsic("int nistCurves(address work)", EC + "ECOperations")
            .serving("Keys, ECDH and ECDSA on P-256 and P-384")
            .replacingWhole(EC + "point.MutablePoint multiply(" + SPEC + "ECPoint point, byte[] scalar)", NistGlue.class,
                    site -> site.between("beforeProduct", "afterProduct", Work.LONGS, onCurve(site, site.get(PluginSite.THIS),
                            site.all("point", "scalar"))))
            .replacingWhole("static byte[] ECDHKeyAgreement.deriveKeyImpl(java.security.interfaces.ECPrivateKey own, ECOperations curve, "
                    + "java.security.interfaces.ECPublicKey other)", NistGlue.class,
                    site -> site.between("beforeSecret", "afterSecret", Work.LONGS, onCurve(site, site.get("curve"), site.all("own", "other"))))
            .replacingWhole("byte[] ECDSAOperations.signDigest(byte[] key, byte[] digest, ECDSAOperations$Nonce nonce)", NistGlue.class,
                    site -> site.between("beforeSignature", "afterSignature", Work.LONGS, ofEcdsa(site, "key", "digest", "nonce")))
            .replacingWhole("boolean ECDSAOperations.verifySignedDigest(byte[] digest, byte[] signature, " + SPEC + "ECPoint key)", NistGlue.class,
                    site -> site.between("beforeCheck", "afterCheck", Work.LONGS, ofEcdsa(site, "digest", "signature", "key")))
            .relyingOn("ECOperations.<init>", "ECDSAOperations.<init>")
            .testedBy(CurveCases.NIST, 0x8c5badf2a3b2c845L)
            .tiers(() -> List.of(NistKernel.kernel("mul-zba", Extension.ZBA), NistKernel.kernel("mul")));

    public static final Family FAMILY = new Family(Curves.class, List.of(X25519, ED25519, NIST),
            List.of(Use.of("X25519", "the key", X25519), Use.of("Ed25519", "the key", ED25519), Use.of("P-256, P-384", "the key", NIST)),
            List.of(new Family.Headline("X25519, Ed25519", X25519), new Family.Headline("P-256, P-384", NIST)));

    private Curves() {
    }

    private static ValueNode[] onCurve(PluginSite site, ValueNode operations, ValueNode... more) {
        return Stream.concat(Stream.of(operations, site.field(operations, "b")), Stream.of(more)).toArray(ValueNode[]::new);
    }

    private static ValueNode[] ofEcdsa(PluginSite site, String... names) {
        ValueNode ecdsa = site.get(PluginSite.THIS);
        return onCurve(site, site.field(ecdsa, "ecOps"),
                Stream.concat(Stream.of(site.field(ecdsa, "basePoint")), Stream.of(site.all(names))).toArray(ValueNode[]::new));
    }
}
