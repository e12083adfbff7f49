// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import java.io.IOException;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** Wraps raw keys as PKCS #8 and X.509, without a look at whether they are valid. */
final class Encodings {
    private static final Map<String, String> IDENTIFIERS = Map.of("X25519", "1.3.101.110", "Ed25519", "1.3.101.112", "ML-KEM-768",
            "2.16.840.1.101.3.4.4.2");

    private Encodings() {
    }

    static byte[] publicKey(String name, byte[] raw) throws IOException {
        return new SubjectPublicKeyInfo(identifier(name), raw).getEncoded();
    }

    static byte[] privateKey(String name, byte[] raw) throws IOException {
        ASN1Encodable octets = new DEROctetString(raw);
        return new PrivateKeyInfo(identifier(name), IDENTIFIERS.containsKey(name) ? octets
                : new DERSequence(new ASN1Encodable[] {new ASN1Integer(1), octets})).getEncoded();
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    static byte[] number(long value) {
        return BigInteger.valueOf(value).toByteArray();
    }

    static byte[] noise(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    static byte[] flipped(byte[] bytes, int bit) {
        byte[] changed = bytes.clone();
        changed[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
        return changed;
    }

    private static AlgorithmIdentifier identifier(String name) {
        return IDENTIFIERS.containsKey(name) ? new AlgorithmIdentifier(new ASN1ObjectIdentifier(IDENTIFIERS.get(name)))
                : new AlgorithmIdentifier(X9ObjectIdentifiers.id_ecPublicKey, ECNamedCurveTable.getOID(name));
    }
}
