// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.reference;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** The algorithms as their specifications state them, with no thought of speed. Plain Java, so an emulated JVM can run them too. */
public final class Reference {
    public static final int CRC32_POLYNOMIAL = 0xedb88320;
    public static final int CRC32C_POLYNOMIAL = 0x82f63b78;
    public static final BigInteger POLY1305_PRIME = BigInteger.TWO.pow(130).subtract(BigInteger.valueOf(5));

    private static final int ADLER_MODULUS = 65521;

    private Reference() {
    }

    /** The bare shift register. */
    public static int crc(int reflectedPolynomial, int seed, byte[] data) {
        int crc = seed;
        for (byte value : data) {
            crc ^= value & 0xff;
            for (int bit = 0; bit < 8; bit++) {
                crc = crc >>> 1 ^ -(crc & 1) & reflectedPolynomial;
            }
        }
        return crc;
    }

    public static int adler32(int seed, byte[] data) {
        int sum = seed & 0xffff;
        int sumOfSums = seed >>> 16;
        for (byte value : data) {
            sum = (sum + (value & 0xff)) % ADLER_MODULUS;
            sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
        }
        return sumOfSums << 16 | sum;
    }

    /** The accumulator after these whole blocks. */
    public static BigInteger poly1305(BigInteger start, BigInteger r, byte[] data) {
        BigInteger accumulator = start.mod(POLY1305_PRIME);
        for (int at = 0; at < data.length; at += 16) {
            accumulator = accumulator.add(littleEndian(data, at).setBit(128)).multiply(r).mod(POLY1305_PRIME);
        }
        return accumulator;
    }

    /** Sixteen bytes as a number. */
    public static BigInteger littleEndian(byte[] data, int at) {
        byte[] reversed = new byte[16];
        for (int i = 0; i < 16; i++) {
            reversed[15 - i] = data[at + i];
        }
        return new BigInteger(1, reversed);
    }

    /** Algorithms 1 and 2 of NIST SP 800-38D, on blocks. */
    public static byte[] ghash(byte[] state, byte[] hashKey, byte[] data) {
        ByteBuffer sum = ByteBuffer.wrap(state.clone());
        for (ByteBuffer blocks = ByteBuffer.wrap(data); blocks.hasRemaining();) {
            long[] x = {sum.getLong(0) ^ blocks.getLong(), sum.getLong(8) ^ blocks.getLong()};
            long high = ByteBuffer.wrap(hashKey).getLong(0);
            long low = ByteBuffer.wrap(hashKey).getLong(8);
            long productHigh = 0;
            long productLow = 0;
            for (int bit = 0; bit < 128; bit++) {
                long selected = x[bit / 64] << bit % 64 >> 63;
                productHigh ^= high & selected;
                productLow ^= low & selected;
                long reduction = -(low & 1) & 0xe1L << 56;
                low = low >>> 1 | high << 63;
                high = high >>> 1 ^ reduction;
            }
            sum.putLong(0, productHigh).putLong(8, productLow);
        }
        return sum.array();
    }

    /** Counts up the last bytes of a big-endian block, in place. */
    public static void increment(byte[] counter, int countingBytes) {
        int at = counter.length - 1;
        while (at >= counter.length - countingBytes && ++counter[at] == 0) {
            at--;
        }
    }

    /** The first bytes of the right operand are used. */
    public static byte[] xor(byte[] left, byte[] right) {
        byte[] result = left.clone();
        for (int i = 0; i < result.length; i++) {
            result[i] ^= right[i];
        }
        return result;
    }

    public static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
    }
}
