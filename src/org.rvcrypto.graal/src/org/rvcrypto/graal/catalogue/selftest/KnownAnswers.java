// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue.selftest;

import org.rvcrypto.graal.kernel.Routine;

/**
 * The self-test of each intrinsic: its cases, and the fingerprint that a right kernel leaves. The long cases reach the main loop and a tail
 * at every VLEN up to 1024. KnownAnswersTest derives each fingerprint without any kernel, and prints it if it differs.
 */
public final class KnownAnswers {
    private KnownAnswers() {
    }

    /** For a native image, which knows an intrinsic by its name. */
    public static boolean areGiven(String intrinsic, Trial trial) {
        for (Routine routine : Routine.values()) {
            if (routine.hotSpotName().equals(intrinsic)) {
                return areGiven(routine, trial);
            }
        }
        throw new IllegalArgumentException(intrinsic);
    }

    public static boolean areGiven(Routine routine, Trial trial) {
        return switch (routine) {
            case CRC32 -> HashCases.checksum(trial).gave(0x1f8d3458eca795b8L);
            case CRC32C -> HashCases.checksum(trial).gave(0x95c9b126d80171f8L);
            case ADLER32 -> HashCases.checksum(trial).gave(0x500f3c1a61a52026L);
            case POLY1305 -> HashCases.poly1305(trial).gave(0x48206afd021d2c11L);
            case GHASH -> HashCases.ghash(trial).gave(0xe723e5a98e90293fL);
            case AES_ENCRYPT_BLOCK -> CipherCases.oneBlock(trial, false).gave(0x5bb448729c0848e0L);
            case AES_DECRYPT_BLOCK -> CipherCases.oneBlock(trial, true).gave(0xf54bc376cdff2a56L);
            case ECB_ENCRYPT -> CipherCases.ecb(trial, false).gave(0x5471bb30f26251c5L);
            case ECB_DECRYPT -> CipherCases.ecb(trial, true).gave(0x80825793984bc8b4L);
            case CBC_ENCRYPT -> CipherCases.cbc(trial, false).gave(0x18ffb8338fe03b80L);
            case CBC_DECRYPT -> CipherCases.cbc(trial, true).gave(0xc3666cdf5804e4e4L);
            case CTR -> CipherCases.ctr(trial).gave(0xb070fd63b0449732L);
            case GCM -> CipherCases.gcm(trial).gave(0x06e9b2083bb1f749L);
            case SHA256 -> HashCases.digest(trial, 64, 32).gave(0x1dccbaf056ac758bL);
            case SHA512 -> HashCases.digest(trial, 128, 64).gave(0x2702722286ef3890L);
            case SHA1 -> HashCases.digest(trial, 64, 20).gave(0xee493bf4900f572cL);
            case MD5 -> HashCases.digest(trial, 64, 16).gave(0xbcb8158ef06ef20fL);
            case KECCAK -> HashCases.keccak(trial).gave(0xde2a4448e2f5e53eL);
            case CHACHA20 -> CipherCases.chaCha20(trial).gave(0x587422d573a46e7fL);
            case CHACHA20_XOR -> CipherCases.xor(trial).gave(0x6784cc8bf37b45b2L);
            case MULTIPLY -> NumberCases.multiply(trial).gave(0xdfb21b9142c172cbL);
            case SQUARE -> NumberCases.square(trial).gave(0xc1e76b7fc4ad4470L);
            case MULTIPLY_ADD -> NumberCases.multiplyAdd(trial).gave(0xe77185c45ec78aaaL);
            case MONTGOMERY_MULTIPLY -> NumberCases.montgomery(trial, false).gave(0x221453e606919bb4L);
            case MONTGOMERY_SQUARE -> NumberCases.montgomery(trial, true).gave(0xbe09fa9cec448a3dL);
            case P256_MULTIPLY -> NumberCases.p256(trial).gave(0x08b7d52d0d42bf2bL);
            case BASE64_ENCODE -> Base64Cases.encode(trial).gave(0xf22b6ab1c15956bfL);
            case BASE64_DECODE -> Base64Cases.decode(trial).gave(0xecad652aaa0c9eb4L);
        };
    }
}
