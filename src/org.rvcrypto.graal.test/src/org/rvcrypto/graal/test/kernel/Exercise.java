// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.reference.Reference;

/** Calls a kernel once, as its routine's contract allows, and compares all that it produced with the reference. */
interface Exercise {
    void check(KernelCall call, Inputs inputs);

    static Exercise of(Routine routine) {
        return switch (routine) {
            case CRC32 -> HashExercises.crc(Reference.CRC32_POLYNOMIAL);
            case CRC32C -> HashExercises.crc(Reference.CRC32C_POLYNOMIAL);
            case ADLER32 -> HashExercises::adler32;
            case POLY1305 -> HashExercises::poly1305;
            case GHASH -> HashExercises::ghash;
            case AES_KEY_SCHEDULE -> AesExercise::keySchedule;
            case AES_ENCRYPT_BLOCK, AES_DECRYPT_BLOCK -> (call, inputs) -> new AesExercise(call, inputs, routine).oneBlock();
            case ECB_ENCRYPT, ECB_DECRYPT -> (call, inputs) -> new AesExercise(call, inputs, routine).ecb();
            case CBC_ENCRYPT, CBC_DECRYPT -> (call, inputs) -> new AesExercise(call, inputs, routine).cbc();
            case CTR -> (call, inputs) -> new AesExercise(call, inputs, routine).ctr();
            case GCM -> (call, inputs) -> new AesExercise(call, inputs, routine).gcm();
            case SHA256, SHA512, SHA1, MD5 -> (call, inputs) -> DigestExercises.chained(call, inputs, routine);
            case MULTIPLY, SQUARE -> (call, inputs) -> BigNumberExercises.product(call, inputs, routine == Routine.SQUARE);
            case MULTIPLY_ADD -> BigNumberExercises::multiplyAdd;
            case MONTGOMERY_MULTIPLY -> (call, inputs) -> BigNumberExercises.montgomery(call, inputs, false);
            case MONTGOMERY_SQUARE -> (call, inputs) -> BigNumberExercises.montgomery(call, inputs, true);
            case P256_MULTIPLY -> BigNumberExercises::p256;
            case KECCAK -> DigestExercises::keccak;
            case CHACHA20 -> ChaChaExercise::check;
            case CHACHA20_XOR -> ChaChaExercise::xor;
            case BASE64_ENCODE -> Base64Exercises::encode;
            case BASE64_DECODE -> Base64Exercises::decode;
        };
    }

    /** The routine takes lengths that are multiples of this. */
    static int granule(Routine routine) {
        return switch (routine) {
            case CRC32, CRC32C, ADLER32, CTR, CHACHA20_XOR -> 1;
            case BASE64_ENCODE -> 3;
            case BASE64_DECODE -> 4;
            default -> 16;
        };
    }
}
