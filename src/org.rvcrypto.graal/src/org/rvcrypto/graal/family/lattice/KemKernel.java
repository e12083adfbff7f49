// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.util.List;
import java.util.stream.IntStream;
import org.rvcrypto.graal.family.lattice.runtime.KemSet;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * ML-KEM, by the algorithms of FIPS 203. Only the matrix, which is public, has a part in its timing.
 * Extensions: none; better with Zba and Zbb, and with V too. Contract: {@link KemSet}. Clobbers: all that a kernel may, and 1 KiB of stack.
 */
final class KemKernel {
    private static final int Q = 3329;
    private static final int SEED = KemSet.SEED_BYTES;
    private static final int KEY_BITS = 12;
    private static final int ETA_OF_ERRORS = 2;

    private final Workspace work;
    private final Sponge sponge;
    private final Ring ring;
    private final Bits bits;
    private final KemSet set;

    /** Places. The first lies right behind the seed, and is hashed with it. */
    private final int keyHash;
    /** Two halves: the secret or the matrix's seed, and then the seed of the noise. */
    private final int derived;
    private final int matrixSeed;
    private final int vector;
    private final int row;
    private final int sum;
    /** Between samples, it also holds the bytes of noise. */
    private final int spare;
    private final int secondCapsule;

    private KemKernel(Workspace work, Sponge sponge, Bits bits, KemSet set) {
        this.work = work;
        this.sponge = sponge;
        this.bits = bits;
        this.set = set;
        ring = new Ring(work, Q, 17, 7);
        matrixSeed = set.keyHash - SEED;
        work.allot(set.seed + SEED, set.bytes);
        keyHash = work.reserve(SEED);
        derived = work.reserve(2 * SEED);
        vector = work.reserve(set.rank * Ring.BYTES);
        // A row's last sample runs over into the sum, which is not yet in use.
        row = work.reserve(set.rank * Ring.BYTES);
        sum = work.reserve(Ring.BYTES);
        spare = work.reserve(Ring.BYTES);
        secondCapsule = work.reserve(set.seed - set.capsule);
    }

    static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> Frame.emit(asm, 0, 16, frame -> {
            Workspace work = new Workspace(frame);
            Sponge sponge = new Sponge(work);
            Bits bits = new Bits(work, sponge, Q);
            for (KemSet set : KemSet.values()) {
                new KemKernel(work, sponge, bits, set).emit();
            }
            asm.li(A0, 0);
        }), needs);
    }

    private void emit() {
        List<Runnable> operations = List.of(this::generate, this::encapsulate, this::decapsulate);
        for (int operation : List.of(KemSet.GENERATE, KemSet.ENCAPSULATE, KemSet.DECAPSULATE)) {
            work.frame.when(work.operation, set.operation(operation), () -> {
                operations.get(operation).run();
                work.clear(set.seed, set.bytes);
            });
        }
    }

    private void generate() {
        sponge.absorb(Sponge.Hash.SHA3_512, set.seed, SEED, () -> work.asm.li(A1, Sponge.Hash.SHA3_512.ending(set.rank, 1)));
        sponge.squeeze(Sponge.Hash.SHA3_512, derived, 2 * SEED);
        work.copy(matrixSeed, derived, SEED);
        sampleVector();
        for (int i = 0; i < set.rank; i++) {
            bits.pack("reduced", Bits.at(KemSet.PRIVATE_KEY, KEY_BITS, i), Ring.at(vector, i), KEY_BITS, KemKernel::reduced);
            multiplyRow(i, false);
            sampleNoise(row, set.eta, set.rank + i, false);
            ring.transform(row);
            ring.each("scale and add", group -> group.set(0, 0, group.times(group.get(0, 0), group.factor(group.productDivisor()))
                    .plus(group.get(1, 0))), sum, row);
            bits.pack("reduced", Bits.at(set.publicKey, KEY_BITS, i), sum, KEY_BITS, KemKernel::reduced);
        }
    }

    private void encapsulate() {
        sponge.hash(Sponge.Hash.SHA3_256, set.keyHash, SEED, set.publicKey, set.publicKeyBytes);
        encrypt();
        work.copy(KemSet.SECRET, derived, SEED);
        work.copy(set.capsule, secondCapsule, set.seed - set.capsule);
    }

    private void decapsulate() {
        for (int i = 0; i < set.rank; i++) {
            bits.unpack("decompress", Ring.at(vector, i), Bits.at(set.capsule, set.bitsOfU, i), set.bitsOfU,
                    (group, value, _) -> decompressed(group, value, set.bitsOfU));
            ring.transform(Ring.at(vector, i));
        }
        multiplyKey(KemSet.PRIVATE_KEY);
        bits.unpack("subtract", sum, Bits.at(set.capsule, set.bitsOfU, set.rank), set.bitsOfV,
                (group, value, product) -> group.plus(decompressed(group, value, set.bitsOfV), Q).minus(product.get()));
        compress(set.seed, 1);
        encrypt();
        sponge.hash(Sponge.Hash.SHAKE256, KemSet.SECRET, SEED, set.rejection, set.seed - set.rejection);
        work.compare(set.capsule, secondCapsule, set.seed - set.capsule);
        work.asm.mv(A2, A0);
        work.formula((formula, at) -> IntStream.range(0, SEED / Long.BYTES).forEach(i -> at.getFirst().store(SD, i * Long.BYTES,
                formula.read(A2).choose(at.getFirst().load(LD, i * Long.BYTES), at.getLast().load(LD, i * Long.BYTES)))), KemSet.SECRET, derived);
    }

    /** From the seed and the key's hash to the derived secret and the second capsule. */
    private void encrypt() {
        work.frame.call(set, () -> {
            work.copy(keyHash, set.keyHash, SEED);
            sponge.hash(Sponge.Hash.SHA3_512, derived, 2 * SEED, set.seed, 2 * SEED);
            sampleVector();
            for (int i = 0; i < set.rank; i++) {
                multiplyRow(i, true);
                ring.transformBack(sum);
                sampleNoise(sum, ETA_OF_ERRORS, set.rank + i, true);
                compress(Bits.at(secondCapsule, set.bitsOfU, i), set.bitsOfU);
            }
            multiplyKey(set.publicKey);
            sampleNoise(sum, ETA_OF_ERRORS, 2 * set.rank, true);
            bits.unpack("add", sum, set.seed, 1, (group, bit, former) -> bit.times(group.number((Q + 1) / 2)).plus(former.get()));
            compress(Bits.at(secondCapsule, set.bitsOfU, set.rank), set.bitsOfV);
        });
    }

    private void sampleVector() {
        for (int i = 0; i < set.rank; i++) {
            sampleNoise(Ring.at(vector, i), set.eta, i, false);
            ring.transform(Ring.at(vector, i));
        }
    }

    /** The count of the ones among some bits, less that among as many more, plus q. */
    private void sampleNoise(int polynomial, int eta, int nonce, boolean adds) {
        sponge.absorb(Sponge.Hash.SHAKE256, derived + SEED, SEED, () -> work.asm.li(A1, Sponge.Hash.SHAKE256.ending(nonce, 1)));
        sponge.squeeze(Sponge.Hash.SHAKE256, spare, 64 * eta);
        bits.unpack(List.of("noise", adds), polynomial, spare, 2 * eta, (group, field, former) -> {
            Term counts = IntStream.range(0, eta).mapToObj(bit -> group.and(field.shiftRight(bit), 1 << eta | 1)).reduce(Term::plus).orElseThrow();
            Term noise = group.plus(group.and(counts, (1 << eta) - 1).minus(counts.shiftRight(eta)), Q);
            return adds ? noise.plus(former.get()) : noise;
        });
    }

    private void multiplyRow(int i, boolean isTransposed) {
        for (int j = 0; j < set.rank; j++) {
            bits.sample(Ring.at(row, j), spare, Sponge.Hash.SHAKE128, matrixSeed, SEED, isTransposed ? j << Byte.SIZE | i : i << Byte.SIZE | j,
                    KEY_BITS,
                    Q);
        }
        ring.multiply(sum, row, vector, set.rank);
    }

    /** A field of a key may exceed q, as in the JDK. */
    private void multiplyKey(int key) {
        for (int i = 0; i < set.rank; i++) {
            bits.unpack("plain", Ring.at(row, i), Bits.at(key, KEY_BITS, i), KEY_BITS, (_, value, _) -> value);
        }
        ring.multiply(sum, row, vector, set.rank);
        ring.transformBack(sum);
    }

    /** A multiple of q in the sum only adds bits above the field. */
    private void compress(int string, int width) {
        bits.pack("compress", string, sum, width, (group, value) -> group.and(group.quotient(group.plus(value.shiftLeft(width), Q / 2), Q),
                (1 << width) - 1));
    }

    private static Term decompressed(Group group, Term value, int width) {
        return group.plus(value.times(group.number(Q)), 1 << width - 1).shiftRight(width);
    }

    private static Term reduced(Group group, Term value) {
        return group.leastTimes(value, group.factor(1));
    }
}
