// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.jvm.Vm;
import org.rvcrypto.graal.test.jvm.api.AllOnesTag;

/** Compiled callers reach a root that HotSpot has dropped and the watcher has brought back. */
public class CompiledCallerChecks {
    private static final int WARM_UP = 20_000;
    private static final int CALLS = 100;
    private static final List<String> INTRINSICS = List.of("updateBytesCRC32", "updateBytesCRC32C", "counterMode_AESCrypt");
    private static final byte[] DIGITS = "123456789".getBytes(StandardCharsets.US_ASCII);
    /** AES-128 of a zero block under a zero key, which is the hash key of the GCM specification's first test case. */
    private static final byte[] KEYSTREAM = HexFormat.of().parseHex("66e94bd4ef8a2c3b884cfa59ca342b2e");

    private Cipher ctr;

    public void callersThatC1AndC2CompiledReachTheKernels() throws Exception {
        Method byC1 = CompiledCallerChecks.class.getDeclaredMethod("forC1");
        Method byC2 = CompiledCallerChecks.class.getDeclaredMethod("forC2");
        ctr = Cipher.getInstance("AES/CTR/NoPadding");
        ctr.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new IvParameterSpec(new byte[16]));
        forC1();
        Vm.compile(byC1, 1);
        for (int i = 0; i < WARM_UP; i++) {
            forC2();
        }
        Vm.compile(byC2, 4);
        Class<?>[] range = {byte[].class, int.class, int.class, byte[].class, int.class};
        Class<?> mode = Class.forName("com.sun.crypto.provider.CounterMode");
        Vm.compile(mode.getDeclaredMethod("encrypt", range), 4);
        for (Method root : List.of(mode.getDeclaredMethod("crypt", range), CRC32C.class.getMethod("update", Arrays.copyOf(range, 3)),
                CRC32.class.getDeclaredMethod("updateBytes", int.class, byte[].class, int.class, int.class))) {
            Vm.invalidate(root);
            for (int wait = 0; Vm.tier(root) != 4; wait++) {
                assertTrue(root + " has not come back", wait < 6000);
                Thread.sleep(10);
            }
        }
        for (Method caller : List.of(byC1, byC2)) {
            List<Long> expected = INTRINSICS.stream().map(intrinsic -> Vm.calls(intrinsic) + CALLS).toList();
            for (int i = 0; i < CALLS; i++) {
                caller.invoke(this);
            }
            assertEquals(caller.getName(), expected, INTRINSICS.stream().map(Vm::calls).toList());
        }
        assertEquals("the callers' tiers", List.of(1, 4), List.of(Vm.tier(byC1), Vm.tier(byC2)));
    }

    /** This guest has no kernel for Poly1305, so C2 would use the faulty stub if the flags let it. */
    public void hotSpotsPoly1305StubStaysOff() throws Exception {
        AllOnesTag.after(WARM_UP);
        Vm.compile(Class.forName("com.sun.crypto.provider.Poly1305").getDeclaredMethod("engineUpdate", byte[].class, int.class, int.class), 4);
        assertNull(Vm.kernel("poly1305_processBlocks"));
        AllOnesTag.check();
    }

    private void forC1() throws GeneralSecurityException {
        CRC32 crc = new CRC32();
        crc.update(DIGITS, 0, DIGITS.length);
        CRC32C castagnoli = new CRC32C();
        castagnoli.update(DIGITS, 0, DIGITS.length);
        check(crc.getValue(), castagnoli.getValue(), ctr.doFinal(new byte[16]));
    }

    private void forC2() throws GeneralSecurityException {
        CRC32 crc = new CRC32();
        crc.update(DIGITS, 0, DIGITS.length);
        CRC32C castagnoli = new CRC32C();
        castagnoli.update(DIGITS, 0, DIGITS.length);
        check(crc.getValue(), castagnoli.getValue(), ctr.doFinal(new byte[16]));
    }

    private static void check(long crc, long castagnoli, byte[] keystream) {
        assertTrue(crc == 0xcbf43926L && castagnoli == 0xe3069283L && Arrays.equals(KEYSTREAM, keystream));
    }
}
