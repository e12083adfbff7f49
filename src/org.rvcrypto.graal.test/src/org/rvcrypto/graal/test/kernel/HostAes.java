// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.reference.Reference;

/** AES by the host's JDK: its block function is the oracle, and its key schedules are the very ones that kernels meet. */
final class HostAes {
    private final SecretKeySpec key;

    HostAes(byte[] key) {
        this.key = new SecretKeySpec(key, "AES");
    }

    byte[] ecb(boolean encrypt, byte[] blocks) {
        try {
            Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
            cipher.init(encrypt ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, key);
            return cipher.doFinal(blocks);
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    /** The encryption of enough counter blocks for this length. Advances the counter. */
    byte[] keystream(byte[] counter, int countingBytes, int length) {
        ByteBuffer blocks = ByteBuffer.allocate(length + 15 & -16);
        while (blocks.hasRemaining()) {
            blocks.put(counter);
            Reference.increment(counter, countingBytes);
        }
        return ecb(true, blocks.array());
    }

    byte[] words(boolean encrypt) {
        byte[] array = schedule(encrypt);
        return Arrays.copyOfRange(array, Integer.BYTES, array.length);
    }

    /** The int array as it lies in the heap: its length, then its elements. */
    byte[] schedule(boolean encrypt) {
        try {
            Class<?> type = Class.forName("com.sun.crypto.provider.AESCrypt");
            Constructor<?> constructor = type.getDeclaredConstructor();
            Method init = type.getDeclaredMethod("init", boolean.class, String.class, byte[].class);
            Field schedule = type.getDeclaredField("K");
            AccessibleObject.setAccessible(new AccessibleObject[] {constructor, init, schedule}, true);
            Object cipher = constructor.newInstance();
            init.invoke(cipher, !encrypt, "AES", key.getEncoded());
            int[] words = (int[]) schedule.get(cipher);
            ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + words.length)).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asIntBuffer().put(words.length).put(words);
            return bytes.array();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
