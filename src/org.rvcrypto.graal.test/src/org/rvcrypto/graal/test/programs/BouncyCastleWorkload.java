// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.programs;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1EncodableVector;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.util.ASN1Dump;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.RIPEMD160Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA3Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.digests.SM3Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.engines.CamelliaEngine;
import org.bouncycastle.crypto.engines.SM4Engine;
import org.bouncycastle.crypto.engines.SerpentEngine;
import org.bouncycastle.crypto.engines.TwofishEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.ChaCha20Poly1305;
import org.bouncycastle.crypto.modes.EAXBlockCipher;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** Digests, encrypts and signs with Bouncy Castle's own code, and takes the results through DER and back. */
final class BouncyCastleWorkload implements Workload {
    private final byte[] message = new byte[4099];

    BouncyCastleWorkload() {
        new Random(1).nextBytes(message);
    }

    @Override
    public List<String> packages() {
        return List.of("org.bouncycastle", "java.math");
    }

    @Override
    public String run() throws CryptoException, IOException {
        ASN1EncodableVector results = new ASN1EncodableVector();
        for (Digest digest : List.of(new MD5Digest(), new SHA1Digest(), new SHA256Digest(), new SHA512Digest(), new SHA3Digest(256), new SM3Digest(),
                new RIPEMD160Digest(), new Blake2bDigest())) {
            results.add(new DEROctetString(hash(digest, message)));
        }
        byte[] key = hash(new SHA256Digest(), message);
        for (BlockCipher cipher : List.of(AESEngine.newInstance(), new CamelliaEngine(), new SerpentEngine(), new TwofishEngine(), new SM4Engine())) {
            results.add(seal(GCMBlockCipher.newInstance(cipher), Arrays.copyOf(key, 16)));
            results.add(seal(new EAXBlockCipher(cipher), Arrays.copyOf(key, 16)));
        }
        results.add(seal(new ChaCha20Poly1305(), key));
        for (String curve : List.of("secp256r1", "secp256k1", "secp384r1", "sect233r1")) {
            results.add(ecdsa(curve, key));
        }
        results.add(ed25519(key));
        String dump = ASN1Dump.dumpAsString(ASN1Primitive.fromByteArray(new DERSequence(results).getEncoded()), true);
        return HexFormat.of().formatHex(hash(new SHA256Digest(), dump.getBytes(StandardCharsets.UTF_8)));
    }

    private static byte[] hash(Digest digest, byte[] input) {
        byte[] output = new byte[digest.getDigestSize()];
        digest.update(input, 0, input.length);
        digest.doFinal(output, 0);
        return output;
    }

    private ASN1Encodable seal(AEADCipher cipher, byte[] key) throws CryptoException {
        AEADParameters parameters = new AEADParameters(new KeyParameter(key), 128, Arrays.copyOf(message, 12));
        cipher.init(true, parameters);
        byte[] sealed = process(cipher, message);
        cipher.init(false, parameters);
        assertArrayEquals(message, process(cipher, sealed));
        return new DEROctetString(hash(new SHA256Digest(), sealed));
    }

    private static byte[] process(AEADCipher cipher, byte[] input) throws CryptoException {
        byte[] output = new byte[cipher.getOutputSize(input.length)];
        cipher.doFinal(output, cipher.processBytes(input, 0, input.length, output, 0));
        return output;
    }

    private static ASN1Encodable ecdsa(String curve, byte[] digest) {
        ECDomainParameters domain = new ECDomainParameters(CustomNamedCurves.getByName(curve));
        BigInteger secret = new BigInteger(1, digest).mod(domain.getN());
        ECDSASigner signer = new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest()));
        signer.init(true, new ECPrivateKeyParameters(secret, domain));
        BigInteger[] signature = signer.generateSignature(digest);
        signer.init(false, new ECPublicKeyParameters(domain.getG().multiply(secret), domain));
        assertTrue(curve, signer.verifySignature(digest, signature[0], signature[1]));
        return new DERSequence(new ASN1Encodable[]{new ASN1Integer(signature[0]), new ASN1Integer(signature[1])});
    }

    private ASN1Encodable ed25519(byte[] secret) {
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];
        Ed25519.sign(secret, 0, message, 0, message.length, signature, 0);
        Ed25519.generatePublicKey(secret, 0, publicKey, 0);
        assertTrue(Ed25519.verify(signature, 0, publicKey, 0, message, 0, message.length));
        return new DEROctetString(signature);
    }
}
