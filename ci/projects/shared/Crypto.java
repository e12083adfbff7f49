// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.graalvm.nativeimage.IsolateThread;
import org.graalvm.nativeimage.c.function.CEntryPoint;
import org.graalvm.nativeimage.c.type.CCharPointer;
import org.graalvm.nativeimage.c.type.CTypeConversion;

/** Java's AES for C programs. */
public final class Crypto {
    private static final int BLOCK = 16;

    private Crypto() {
    }

    /** In place. Returns zero, or -1 if it has failed. */
    @CEntryPoint(name = "aes128_ctr")
    static int encrypt(IsolateThread thread, CCharPointer key, CCharPointer counter, CCharPointer data, int length) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(copy(key, BLOCK), "AES"), new IvParameterSpec(copy(counter, BLOCK)));
            CTypeConversion.asByteBuffer(data, length).put(cipher.doFinal(copy(data, length)));
            return 0;
        } catch (GeneralSecurityException e) {
            return -1;
        }
    }

    private static byte[] copy(CCharPointer start, int length) {
        byte[] bytes = new byte[length];
        CTypeConversion.asByteBuffer(start, length).get(bytes);
        return bytes;
    }
}
