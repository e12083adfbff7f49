// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;

import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.jvm.Vm;

/** Each intrinsic through the public API, against the host's Java code, with the counts as proof that its kernel did the work. */
public class ApiChecks {
    static final String NO_KERNEL = "no kernel ran for ";
    static final List<String> FOR_SHORT_MESSAGES = List.of("gcm_message", "poly1305_tag", "messageDigest_isEqual");
    /** From here on, every operation has a whole unit for its intrinsic. */
    private static final int ENOUGH_FOR_A_KERNEL = 1024;

    private final Random random = new Random(Workloads.SEED);

    public void arrays() throws Exception {
        inOneCall(Workloads.ordinary(), Layout.ARRAYS);
    }

    public void inPlaceAndOverlapped() throws Exception {
        inOneCall(Workloads.ordinary(), Layout.IN_PLACE, Layout.OUTPUT_BEFORE);
        // The JDK's ChaCha20 overwrites its own input here, on any JVM.
        inOneCall(Workloads.ordinary().stream().filter(each -> each.operation() != ApiUse.CHACHA20_POLY1305).toList(), Layout.OUTPUT_AFTER);
    }

    public void heapBuffers() throws Exception {
        inOneCall(Workloads.ordinary(), Layout.HEAP_BUFFERS, Layout.READ_ONLY);
    }

    public void directBuffers() throws Exception {
        inOneCall(Workloads.ordinary(), Layout.DIRECT, Layout.DIRECT_IN_PLACE, Layout.DIRECT_OUTPUT_BEFORE);
        inOneCall(Workloads.ordinary().stream().filter(message -> message.operation().is("GCM")).toList(), Layout.TO_DIRECT, Layout.FROM_DIRECT);
    }

    /** The JDK by itself would make 2,000 calls of 512 bytes each for GCM, and none for Poly1305. */
    public void directBuffersInFewCalls() throws Exception {
        for (Message message : Workloads.aroundPieces()) {
            ApiUse operation = message.operation();
            if (operation.is("GCM") || operation == ApiUse.POLY1305) {
                for (ApiUse counted : operation.decrypts() ? List.of(ApiUse.CTR, ApiUse.GMAC) : List.of(operation)) {
                    long before = Vm.calls(counted.intrinsic);
                    inOneCall(List.of(message), Layout.DIRECT_IN_PLACE);
                    long calls = Vm.calls(counted.intrinsic) - before;
                    // Making the ciphertext, the tag and the lengths adds a few.
                    assertTrue(message + " took " + calls + " calls of " + counted, calls > 1 && calls < 12 || calls == 1 && !operation.decrypts());
                }
            }
        }
    }

    public void carryHeavyInputs() throws Exception {
        inOneCall(Workloads.carryHeavy(), Layout.ARRAYS);
    }

    public void lengthsWherePiecesBegin() throws Exception {
        inOneCall(Workloads.aroundPieces(), Layout.IN_PLACE);
        inOneCall(Workloads.aroundPieces().stream().filter(message -> message.operation().transformation == null).toList(), Layout.DIRECT);
    }

    public void poly1305OverAllOnes() throws Exception {
        long before = Vm.calls(ApiUse.POLY1305.intrinsic);
        AllOnesTag.check();
        assertTrue(Vm.calls(ApiUse.POLY1305.intrinsic) > before);
    }

    public void aeadCiphersInAnyOrderOfCalls() throws Exception {
        List<Long> before = FOR_SHORT_MESSAGES.stream().map(Vm::calls).toList();
        checkSessions();
        for (String intrinsic : FOR_SHORT_MESSAGES) {
            assertTrue(NO_KERNEL + intrinsic, Vm.calls(intrinsic) > before.get(FOR_SHORT_MESSAGES.indexOf(intrinsic)));
        }
    }

    static void checkSessions() throws Exception {
        for (int seed = 0; seed < AeadSession.COUNT; seed++) {
            AeadSession session = new AeadSession(seed);
            long result = session.run();
            assertEquals(session.calls(), Answers.of(session), result);
        }
    }

    /** RFC 3394, section 4.1. */
    public void keyUnwrapping() throws Exception {
        Cipher cipher = Cipher.getInstance("AES/KW/NoPadding");
        cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(HexFormat.of().parseHex("000102030405060708090a0b0c0d0e0f"), "AES"));
        long before = Vm.calls("aescrypt_decryptBlock");
        // The top tier needs many calls before it compiles the root.
        for (int calls = 0; Vm.calls("aescrypt_decryptBlock") == before; calls++) {
            assertTrue(NO_KERNEL + "KW", calls < 100_000);
            assertEquals("00112233445566778899aabbccddeeff",
                    HexFormat.of().formatHex(cipher.doFinal(HexFormat.of().parseHex("1fa68b0a8112b447aef34bd8fb5a7b829d3e862371d2cfe5"))));
            Thread.sleep(1);
        }
    }

    public void arbitraryUpdates() throws Exception {
        Set<ApiUse> unreached = EnumSet.copyOf(ApiUse.ON_KERNELS);
        // Output behind the input would overwrite what later updates read.
        List<Layout> layouts = List.copyOf(EnumSet.complementOf(EnumSet.of(Layout.OUTPUT_AFTER)));
        for (Message message : Workloads.arbitrary()) {
            for (Layout layout : List.of(Layout.ARRAYS, layouts.get(random.nextInt(layouts.size())))) {
                Call call = new Call(message, layout, random);
                long before = Vm.calls(message.operation().intrinsic);
                int bits = random.nextInt(6, 15);
                Answers.check(message, call, call.run(() -> random.nextInt(2 << random.nextInt(bits))));
                if (Vm.calls(message.operation().intrinsic) > before) {
                    unreached.remove(message.operation());
                }
            }
        }
        assertEquals("operations that never reached their kernel", Set.of(), unreached);
    }

    public void otherCiphersGoToTheJavaCode() throws Exception {
        for (Message message : Workloads.otherCiphers()) {
            ApiUse operation = message.operation();
            long before = Vm.calls(operation.intrinsic);
            for (Layout layout : List.of(Layout.ARRAYS, Layout.OUTPUT_BEFORE, Layout.DIRECT)) {
                Call call = new Call(message, layout, random);
                Answers.check(message, call, call.run());
            }
            assertEquals(message + " entered an AES kernel", before, Vm.calls(operation.intrinsic));
            assertNotNull(operation.intrinsic, Vm.kernel(operation.intrinsic));
            if (!Vm.IS_IMAGE) {
                assertEquals("the tier of the mode's root", 4, Vm.tier(Roots.of(operation).getFirst()));
            }
        }
    }

    void inOneCall(List<Message> messages, Layout... layouts) throws Exception {
        for (Message message : messages) {
            ApiUse operation = message.operation();
            LongSupplier calls = operation.counter(message.length());
            for (Layout layout : layouts) {
                Call call = new Call(message, layout, random);
                long before = calls.getAsLong();
                Answers.check(message, call, call.run());
                boolean enough = message.length() >= ENOUGH_FOR_A_KERNEL || operation.isCalculation();
                if (enough && operation.reachesKernelIn(layout) && calls.getAsLong() == before) {
                    fail(NO_KERNEL + call);
                }
            }
        }
    }
}
