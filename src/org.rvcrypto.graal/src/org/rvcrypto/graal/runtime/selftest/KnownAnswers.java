// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.selftest;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rvcrypto.graal.runtime.ArrayRoutine;
import org.rvcrypto.graal.runtime.Contract;
import org.rvcrypto.graal.runtime.Routine;

/**
 * The self-test of each routine: its cases, and the fingerprint that a right kernel leaves. The long cases reach the main loop and a tail
 * at every VLEN up to 1024. KnownAnswersTest derives each fingerprint without any kernel, and prints it if it differs.
 */
public final class KnownAnswers {
    private KnownAnswers() {
    }

    public static boolean areGiven(Contract routine, Trial trial) {
        return routine instanceof Routine intrinsic ? ofIntrinsic(intrinsic, trial) : ArrayAnswers.areGiven((ArrayRoutine) routine, trial);
    }

    private static boolean ofIntrinsic(Routine routine, Trial trial) {
        return switch (routine) {
            case CRC32 -> HashCases.checksum(trial).gave(0xb30f2b981ad51f59L);
            case CRC32C -> HashCases.checksum(trial).gave(0x7d4f7911e56faae9L);
            case ADLER32 -> HashCases.checksum(trial).gave(0x840559632ce8cd1cL);
            case POLY1305 -> HashCases.poly1305(trial).gave(0xbca682a3d5a3ac05L);
            case GHASH -> HashCases.ghash(trial).gave(0xc1ed9e283cdcc941L);
            case AES_KEY_SCHEDULE -> CipherCases.keySchedule(trial).gave(0xf01fee5784e8f3c0L);
            case AES_ENCRYPT_BLOCK -> CipherCases.oneBlock(trial, false).gave(0x16e87afa6f619449L);
            case AES_DECRYPT_BLOCK -> CipherCases.oneBlock(trial, true).gave(0x7bb6dd7817baa705L);
            case ECB_ENCRYPT -> CipherCases.ecb(trial, false).gave(0x4964a192b18e37cdL);
            case ECB_DECRYPT -> CipherCases.ecb(trial, true).gave(0xb425c2c87c00111bL);
            case CBC_ENCRYPT -> CipherCases.cbc(trial, false).gave(0x8852375fdbd206d1L);
            case CBC_DECRYPT -> CipherCases.cbc(trial, true).gave(0xd398823f9035f998L);
            case CTR -> CipherCases.ctr(trial).gave(0x9f31c479ac72a015L);
            case GCM -> CipherCases.gcm(trial).gave(0xa54e15378d2dac53L);
            case SHA256 -> HashCases.digest(trial, 64, 32).gave(0x749a97beae65d60dL);
            case SHA512 -> HashCases.digest(trial, 128, 64).gave(0x75f92f4da5fff4beL);
            case SHA1 -> HashCases.digest(trial, 64, 20).gave(0xa9a8723b787d25e8L);
            case MD5 -> HashCases.digest(trial, 64, 16).gave(0x864ce4a7dccb5340L);
            case KECCAK -> HashCases.keccak(trial).gave(0xf5c9025b2d4a6424L);
            case CHACHA20 -> CipherCases.chaCha20(trial).gave(0x68d6518c97bf5d75L);
            case CHACHA20_XOR -> CipherCases.xor(trial).gave(0x4dc3ad75cb8e2e0fL);
            case MULTIPLY -> NumberCases.multiply(trial).gave(0xd6ed0116ed0e6b56L);
            case SQUARE -> NumberCases.square(trial).gave(0x412db03783c5f5faL);
            case MULTIPLY_ADD -> NumberCases.multiplyAdd(trial).gave(0xf40bf9b2c3916a5cL);
            case MONTGOMERY_MULTIPLY -> NumberCases.montgomery(trial, false).gave(0xea87cee46d6bcc42L);
            case MONTGOMERY_SQUARE -> NumberCases.montgomery(trial, true).gave(0x4beedc5d99d50ce1L);
            case P256_MULTIPLY -> NumberCases.p256(trial).gave(0x02661854b8a35dedL);
            case BASE64_ENCODE -> Base64Cases.encode(trial).gave(0xd5886c7b73528030L);
            case BASE64_DECODE -> Base64Cases.decode(trial).gave(0x036bf6ed38d64cd4L);
        };
    }
}
