// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.security.SignatureException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.SecretWithEncapsulation;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.jcajce.provider.digest.SHA3;
import org.bouncycastle.pqc.crypto.mldsa.MLDSAParameters;
import org.bouncycastle.pqc.crypto.mldsa.MLDSAPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.mldsa.MLDSAPublicKeyParameters;
import org.bouncycastle.pqc.crypto.mldsa.MLDSASigner;
import org.bouncycastle.pqc.crypto.mlkem.MLKEMExtractor;
import org.bouncycastle.pqc.crypto.mlkem.MLKEMGenerator;
import org.bouncycastle.pqc.crypto.mlkem.MLKEMParameters;
import org.bouncycastle.pqc.crypto.mlkem.MLKEMPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.mlkem.MLKEMPublicKeyParameters;
import org.bouncycastle.util.test.FixedSecureRandom;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.lattice.Lattices;
import org.rvcrypto.graal.family.lattice.runtime.DsaSet;
import org.rvcrypto.graal.family.lattice.runtime.KemSet;
import org.rvcrypto.graal.test.machine.KernelCall;
import sun.security.provider.ML_DSA;

/** The {@link Oracle}s of ML-KEM and ML-DSA, by Bouncy Castle. The middle parameter set comes first. */
final class LatticeOracles {
    private static final List<MLKEMParameters> KEMS = List.of(MLKEMParameters.ml_kem_512, MLKEMParameters.ml_kem_768, MLKEMParameters.ml_kem_1024);
    private static final List<MLDSAParameters> DSAS = List.of(MLDSAParameters.ml_dsa_44, MLDSAParameters.ml_dsa_65, MLDSAParameters.ml_dsa_87);
    private static final List<Integer> KEM_KINDS = List.of(KemSet.DECAPSULATE, KemSet.ENCAPSULATE, KemSet.GENERATE);
    /** One attempt to sign, with a key whose small vectors alone change. They seldom decide whether it fails. */
    private static final int ATTEMPT = -1;
    private static final List<Integer> DSA_KINDS = List.of(ATTEMPT, DsaSet.VERIFY, DsaSet.GENERATE, DsaSet.SIGN);
    private static final int SEED = 32;

    static final Map<Routine, Oracle> ALL = Map.of(
            Lattices.KEM, new Oracle(1, 3 * KEM_KINDS.size(), List.of(0, 1, 3, 4, 6, 7), LatticeOracles::checkKem, call -> kem(call.at("work"))),
            Lattices.DSA, new Oracle(1, 3 * DSA_KINDS.size(), List.of(0, 4, 8), LatticeOracles::checkDsa, call -> dsa(call.at("work"))));

    private LatticeOracles() {
    }

    /** The public key has a part in the timing. Of the capsules, some are true, some damaged and some made up. */
    private static void checkKem(KernelCall call, Inputs inputs) {
        KemSet set = KemSet.values()[(inputs.variant() / KEM_KINDS.size() + 1) % 3];
        Random shape = inputs.shape();
        Inputs.Supply secrets = inputs.secrets();
        ByteBuffer work = ModelCall.littleEndian(new byte[set.bytes]);
        kem(work.putLong(0, set.operation(KemSet.GENERATE)).put(set.seed, new Inputs.Supply(Inputs.Fill.RANDOM, shape).bytes(SEED)));
        kem(work.putLong(0, set.operation(KemSet.ENCAPSULATE)).put(set.seed, secrets.bytes(SEED)));
        work.put(set.rejection, secrets.bytes(SEED)).put(set.seed, secrets.bytes(SEED));
        int damage = secrets.random().nextInt(3);
        if (damage == 1) {
            flip(work, set.capsule, set.seed, secrets.random());
        } else if (damage == 2) {
            work.put(KemSet.PRIVATE_KEY, secrets.bytes(set.publicKey - KemSet.PRIVATE_KEY)).put(set.capsule, secrets.bytes(set.seed - set.capsule));
        }
        work.putLong(0, set.operation(KEM_KINDS.get(inputs.variant() % KEM_KINDS.size())));
        ModelCall.compare(call, Lattices.KEM, work.array(), new long[1], 0);
    }

    private static int kem(ByteBuffer work) {
        KemSet set = KemSet.values()[work.getInt(0) / 3];
        MLKEMParameters parameters = KEMS.get(set.ordinal());
        byte[] seed = ModelCall.read(work, set.seed, SEED);
        switch (work.getInt(0) % 3) {
            case KemSet.GENERATE -> work.put(KemSet.PRIVATE_KEY, new MLKEMPrivateKeyParameters(parameters,
                    org.bouncycastle.util.Arrays.concatenate(seed, seed)).getEncoded(), 0, set.keyHash - KemSet.PRIVATE_KEY);
            case KemSet.ENCAPSULATE -> {
                SecretWithEncapsulation made = new MLKEMGenerator(null).internalGenerateEncapsulated(new MLKEMPublicKeyParameters(parameters,
                        between(work, set.publicKey, set.keyHash)), seed);
                work.put(set.keyHash, new SHA3.Digest256().digest(between(work, set.publicKey, set.keyHash)));
                work.put(KemSet.SECRET, made.getSecret()).put(set.capsule, made.getEncapsulation());
            }
            default -> work.put(KemSet.SECRET, new MLKEMExtractor(new MLKEMPrivateKeyParameters(parameters, between(work, KemSet.PRIVATE_KEY,
                    set.capsule))).extractSecret(between(work, set.capsule, set.seed)));
        }
        work.put(set.seed, new byte[set.bytes - set.seed]);
        return 0;
    }

    private static void checkDsa(KernelCall call, Inputs inputs) {
        DsaSet set = DsaSet.values()[(inputs.variant() / DSA_KINDS.size() + 1) % 3];
        int kind = DSA_KINDS.get(inputs.variant() % DSA_KINDS.size());
        Inputs.Supply secrets = inputs.secrets();
        Inputs.Supply known = kind == ATTEMPT ? new Inputs.Supply(Inputs.Fill.RANDOM, inputs.shape()) : secrets;
        ByteBuffer work = ModelCall.littleEndian(new byte[set.bytes(DsaSet.SIGN)]);
        dsa(work.putLong(0, set.operation(DsaSet.GENERATE)).put(set.seed, known.bytes(SEED)));
        byte[] seedAndHash = known.bytes(SEED + DsaSet.HASH_BYTES);
        work.putLong(0, set.operation(DsaSet.SIGN)).put(set.seed, seedAndHash);
        if (kind == ATTEMPT) {
            int small = set.privateKey + 2 * SEED + DsaSet.HASH_BYTES;
            work.put(small, secrets.bytes(32 * set.etaBits() * (set.rows + set.columns)));
            KernelCall.Region region = call.array(work.array(), Long.BYTES, true);
            assertTrue(List.of(0L, 1L).contains(call.run(region.address())));
        } else if (kind == DsaSet.SIGN) {
            KernelCall.Region region = call.array(work.array(), Long.BYTES, true);
            int attempts = 1;
            while (call.run(region.address()) == 1) {
                attempts++;
            }
            dsa(work);
            assertArrayEquals(work.putLong(DsaSet.COUNT, (long) attempts * set.columns).array(), region.bytes());
        } else {
            dsa(work);
            damage(work.put(set.seed, seedAndHash), set, secrets.random());
            ModelCall.compare(call, Lattices.DSA, Arrays.copyOf(work.putLong(0, set.operation(kind)).array(), set.bytes(kind)), new long[1], 0);
        }
    }

    /** In one part, or in none. */
    private static void damage(ByteBuffer work, DsaSet set, Random random) {
        int coefficient = random.nextInt(256) * Integer.BYTES;
        switch (random.nextInt(8)) {
            case 0 -> flip(work, set.commitment, set.hints, random);
            case 1 -> flip(work, DsaSet.PUBLIC_KEY, set.privateKey, random);
            case 2 -> work.putInt(set.response + coefficient, 1 << set.maskBits);
            case 3 -> work.put(set.hints, new byte[DsaSet.POLYNOMIAL_BYTES]).putInt(set.hints + coefficient, random.nextInt(2));
            default -> { }
        }
    }

    /** It signs in one call, and counts no masks. */
    private static int dsa(ByteBuffer work) {
        DsaSet set = DsaSet.values()[work.getInt(0) / 3];
        int operation = work.getInt(0) % 3;
        MLDSAParameters parameters = DSAS.get(set.ordinal());
        ML_DSA coding = new ML_DSA(List.of(2, 3, 5).get(set.ordinal()));
        byte[] seed = ModelCall.read(work, set.seed, SEED);
        byte[] hash = ModelCall.read(work, set.messageHash, DsaSet.HASH_BYTES);
        MLDSASigner signer = new MLDSASigner();
        int wiped = List.of(set.response, set.wiped, set.commitment).get(operation);
        if (operation == DsaSet.GENERATE) {
            MLDSAPrivateKeyParameters key = new MLDSAPrivateKeyParameters(parameters, seed);
            work.put(DsaSet.PUBLIC_KEY, key.getPublicKey()).put(set.privateKey, key.getEncoded());
        } else if (operation == DsaSet.SIGN) {
            signer.init(true, new ParametersWithRandom(new MLDSAPrivateKeyParameters(parameters, between(work, set.privateKey, set.commitment)),
                    new FixedSecureRandom(seed)));
            try {
                put(work, set, coding.sigDecode(signer.generateMuSignature(hash)));
            } catch (CryptoException | SignatureException e) {
                throw new AssertionError(e);
            }
        } else {
            signer.init(false, new MLDSAPublicKeyParameters(parameters, between(work, DsaSet.PUBLIC_KEY, set.privateKey)));
            work.putLong(DsaSet.COUNT, signer.verifyMuSignature(hash, coding.sigEncode(signature(work, set))) ? 1 : 0);
        }
        work.put(wiped, new byte[set.bytes(operation) - wiped]);
        return 0;
    }

    private static void put(ByteBuffer work, DsaSet set, ML_DSA.ML_DSA_Signature signature) {
        work.put(set.commitment, signature.commitmentHash());
        IntStream.range(0, 256 * set.rows).forEach(i -> work.putInt(set.hints + 4 * i, signature.hint()[i / 256][i % 256] ? 1 : 0));
        IntStream.range(0, 256 * set.columns).forEach(i -> work.putInt(set.response + 4 * i, signature.response()[i / 256][i % 256]));
    }

    private static ML_DSA.ML_DSA_Signature signature(ByteBuffer work, DsaSet set) {
        int[][] response = new int[set.columns][256];
        boolean[][] hints = new boolean[set.rows][256];
        IntStream.range(0, 256 * set.rows).forEach(i -> hints[i / 256][i % 256] = work.getInt(set.hints + 4 * i) == 1);
        IntStream.range(0, 256 * set.columns).forEach(i -> response[i / 256][i % 256] = work.getInt(set.response + 4 * i));
        return new ML_DSA.ML_DSA_Signature(between(work, set.commitment, set.hints), response, hints);
    }

    private static void flip(ByteBuffer work, int from, int to, Random random) {
        int at = random.nextInt(from, to);
        work.put(at, (byte) (work.get(at) ^ 1 << random.nextInt(Byte.SIZE)));
    }

    private static byte[] between(ByteBuffer work, int from, int to) {
        return ModelCall.read(work, from, to - from);
    }
}
