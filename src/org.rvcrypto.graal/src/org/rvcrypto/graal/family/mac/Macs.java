// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac;

import java.util.List;
import java.util.function.Consumer;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.descriptor.Use;
import org.rvcrypto.graal.family.mac.runtime.MacCases;
import org.rvcrypto.graal.family.mac.runtime.MacDigest;
import org.rvcrypto.graal.family.mac.runtime.MacGlue;
import org.rvcrypto.graal.family.mac.runtime.Pbkdf2Work;
import org.rvcrypto.graal.plugins.GlueSite;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.isa.Extension;

/** HMAC and PBKDF2 with SHA-1 and SHA-2. Both call the chosen kernels of the digests. */
public final class Macs {
    private static final String PROVIDER = "com.sun.crypto.provider.";
    private static final String DIGESTS = "sun.security.provider.";
    private static final String DELEGATE = "java.security.MessageDigest$Delegate";
    /** A digest makes this array for updates by one byte, reads only its first, and gives it to no clone. A longer one has room for the memos. */
    private static final String ROOM = "oneByte";

    /** A class of the JDK's digests, with the least length of those that have a kernel. */
    private record Kind(String name, JavaKind words, MacDigest shortest) {
        static final List<Kind> ALL = List.of(new Kind("SHA2", JavaKind.Int, MacDigest.SHA224), new Kind("SHA5", JavaKind.Long, MacDigest.SHA384),
                new Kind("SHA", JavaKind.Int, MacDigest.SHA1));
    }

    /**
     * With no {@code bytes}, {@code state} becomes that of a digest which has had the pad. Otherwise the digest has had so many, and has the rest
     * of them in {@code buffer}; the pad is the outer one, and {@code out} gets the MAC. If {@code hasMemo} is 1 and the memo holds this pad, it
     * is not hashed again. The memo then holds it.
     */
    public static final Routine HMAC = Routine.intrinsic(
                    "void hmac(int length, int hasMemo, address state, address buffer, long bytes, address memo, address pad, address out)",
                    PROVIDER + "HmacCore")
            .serving("HMAC with SHA-1 and SHA-224 to SHA-512, and so HKDF. HotSpot has no such intrinsic, nor the next.")
            .replacingSome("void engineUpdate(byte[] data, int offset, int length)", MacGlue.class, Macs::start)
            .replacingSome("byte[] engineDoFinal()", MacGlue.class, site -> eachKind(site, kind -> finish(site, kind)))
            .relyingOn("HmacCore.<init>", "HmacCore.engineInit", "HmacCore.engineReset", DELEGATE, DIGESTS + "DigestBase.engineUpdate",
                    DIGESTS + "DigestBase.engineDigest", DIGESTS + "DigestBase.engineReset", DIGESTS + "DigestBase.clone")
            .testedBy(MacCases.HMAC, 0xdbe02d0501bac316L)
            .tiers(() -> List.of(HmacKernel.kernel("zbb", Extension.ZBB), HmacKernel.kernel("scalar")));

    /** See {@link Pbkdf2Work}. */
    public static final Routine PBKDF2 = Routine.intrinsic("int pbkdf2(address work)", PROVIDER + "PBKDF2KeyImpl")
            .serving("PBKDF2 with those HMACs")
            .replacingWhole("static byte[] deriveKey(javax.crypto.Mac mac, byte[] password, byte[] salt, int iterations, int keyBits)",
                    MacGlue.class, site -> site.between("beforeDerivation", "afterDerivation", Pbkdf2Work.BLOCKS / Long.BYTES,
                            site.all("mac", "keyBits", "password", "salt", "iterations")))
            .testedBy(MacCases.PBKDF2, 0x55d16a234a1dc45eL)
            .tiers(() -> List.of(Pbkdf2Kernel.kernel("zbb", Extension.ZBB), Pbkdf2Kernel.kernel("scalar")));

    public static final Family FAMILY = new Family(Macs.class, List.of(HMAC, PBKDF2, SecretComparison.EQUAL),
            List.of(Use.of("HMAC", "the key", HMAC), Use.of("PBKDF2", "the password", PBKDF2)), List.of());

    private Macs() {
    }

    /** An object that makes one MAC and is dropped needs no memos. So it gets their room only when its digest has been finished before. */
    private static void start(GlueSite site) {
        Runnable onlyAtFirst = () -> {
            site.fallBackIf(site.isSwitchedOff(HMAC));
            site.fallBackIf(site.field(site.get(PluginSite.THIS), "first"), Condition.EQ, site.constant(0));
        };
        onlyAtFirst.run();
        ValueNode used = digest(site, "DigestBase");
        site.fallBackIf(site.field(used, "bytesProcessed"), Condition.GE, site.add(ConstantNode.forLong(0)));
        site.fallBackIf(site.length(room(site, used)), Condition.EQ, site.constant(MacGlue.ROOM));
        site.prepareAndGoOn("makeRoom", used, site.fieldOffset(used, ROOM));
        site.otherwise();
        eachKind(site, kind -> {
            onlyAtFirst.run();
            ValueNode digest = digest(site, kind);
            ValueNode[] arguments = arguments(site, kind, digest, site.add(ConstantNode.forLong(0)), "k_ipad", site.field(digest, "buffer"));
            account(site, digest, kind.shortest.block, false);
            site.callAndGoOn(arguments);
        });
    }

    private static void finish(GlueSite site, Kind kind) {
        site.fallBackIf(site.isSwitchedOff(HMAC));
        site.fallBackIf(site.field(site.get(PluginSite.THIS), "first"), Condition.NE, site.constant(0));
        ValueNode digest = digest(site, kind);
        ValueNode bytes = site.field(digest, "bytesProcessed");
        site.fallBackIf(bytes, Condition.LE, site.add(ConstantNode.forLong(0)));
        ValueNode mac = site.newBytes(site.field(digest, "digestLength"));
        ValueNode[] arguments = arguments(site, kind, digest, bytes, "k_opad", mac);
        account(site, digest, -1, true);
        site.finish(mac, arguments);
    }

    private static void eachKind(GlueSite site, Consumer<Kind> body) {
        for (Kind kind : Kind.ALL) {
            if (kind != Kind.ALL.getFirst()) {
                site.otherwise();
            }
            body.accept(kind);
        }
    }

    private static ValueNode digest(PluginSite site, Kind kind) {
        ValueNode digest = digest(site, kind.name);
        site.fallBackIf(site.field(digest, "digestLength"), Condition.LT, site.constant(kind.shortest.length));
        return digest;
    }

    /** Another provider may have supplied it. */
    private static ValueNode digest(PluginSite site, String className) {
        ValueNode delegate = site.instanceOrFallBack(site.field(site.get(PluginSite.THIS), "md"), DELEGATE);
        return site.instanceOrFallBack(site.field(delegate, "digestSpi"), DIGESTS + className);
    }

    /** Some other array, if the digest has none. */
    private static ValueNode room(PluginSite site, ValueNode digest) {
        ValueNode room = site.field(digest, ROOM);
        return site.select(site.add(IsNullNode.create(room)), site.field(digest, "buffer"), room);
    }

    private static ValueNode[] arguments(PluginSite site, Kind kind, ValueNode digest, ValueNode bytes, String padField, ValueNode out) {
        ValueNode block = site.constant(kind.shortest.block);
        ValueNode buffer = site.withLength(site.field(digest, "buffer"), block);
        ValueNode pad = site.withLength(site.field(site.get(PluginSite.THIS), padField), block);
        ValueNode state = site.nonNull(site.field(digest, "state"));
        ValueNode room = site.nonNull(room(site, digest));
        ValueNode hasMemo = site.whether(IntegerEqualsNode.create(site.length(room), site.constant(MacGlue.ROOM), NodeView.DEFAULT));
        ValueNode memo = site.constant(MacGlue.FIRST_MEMO + (padField.equals("k_ipad") ? 0 : MacDigest.MEMO_BYTES));
        ValueNode result = site.nonNull(out);
        return new ValueNode[] {site.field(digest, "digestLength"), hasMemo, site.start(state, kind.words), site.start(buffer, JavaKind.Byte), bytes,
            site.bytes(room, memo), site.start(pad, JavaKind.Byte), site.start(result, JavaKind.Byte)};
    }

    /** Leaves the fields as the JDK's own calls would. */
    private static void account(GlueSite site, ValueNode digest, long bytesProcessed, boolean isFirst) {
        site.store(digest, "bytesProcessed", site.add(ConstantNode.forLong(bytesProcessed)));
        site.store(digest, "bufOfs", site.constant(0));
        site.store(site.get(PluginSite.THIS), "first", site.constant(isFirst ? 1 : 0));
    }
}
