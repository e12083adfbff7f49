// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Random;
import org.rvcrypto.graal.test.jvm.Vm;

/** As {@link ApiChecks}, for the rest of a TLS connection. */
public class HashAndNumberChecks {
    private final Random random = new Random(Workloads.SEED);

    ApiChecks api() {
        return new ApiChecks();
    }

    public void digestsOfArraysAndBuffers() throws Exception {
        api().inOneCall(Workloads.digests(), Layout.ARRAYS, Layout.READ_ONLY, Layout.DIRECT);
    }

    public void digestsInSeveralPieces() throws Exception {
        for (Message message : Workloads.longDigests()) {
            api().inOneCall(Workloads.digests().stream().filter(each -> each.operation() == message.operation()).toList(), Layout.ARRAYS);
            long before = Vm.calls(message.operation().intrinsic);
            api().inOneCall(List.of(message), Layout.ARRAYS);
            long calls = Vm.calls(message.operation().intrinsic) - before;
            assertTrue(message + " took " + calls + " kernel calls", calls > message.length() / Workloads.MIB + 1 && calls < 30);
        }
    }

    public void chaCha20() throws Exception {
        api().inOneCall(Workloads.chaCha(), Layout.ARRAYS, Layout.IN_PLACE, Layout.OUTPUT_BEFORE, Layout.HEAP_BUFFERS, Layout.DIRECT,
                Layout.DIRECT_IN_PLACE);
    }

    public void digestsAndChaCha20InArbitraryUpdates() throws Exception {
        api().inOneCall(Workloads.inUpdates(), Layout.ARRAYS);
        for (Message message : Workloads.inUpdates()) {
            Call call = new Call(message, Layout.ARRAYS, random);
            Answers.check(message, call, call.run(() -> random.nextInt(2 << random.nextInt(11))));
        }
    }

    public void theRfcsExamples() throws Exception {
        RfcVectors.check();
    }

    public void modularPowers() throws Exception {
        api().inOneCall(Workloads.powers(), Layout.ARRAYS);
    }

    public void p256() throws Exception {
        api().inOneCall(Workloads.onP256(), Layout.ARRAYS);
    }

    public void base64() throws Exception {
        api().inOneCall(Workloads.base64(), Layout.ARRAYS);
    }

    public void base64InSeveralPieces() throws Exception {
        for (Message message : Workloads.longBase64()) {
            api().inOneCall(Workloads.base64().stream().filter(each -> each.operation() == message.operation()).toList(), Layout.ARRAYS);
            long before = Vm.calls(message.operation().intrinsic);
            api().inOneCall(List.of(message), Layout.ARRAYS);
            long calls = Vm.calls(message.operation().intrinsic) - before;
            assertTrue(message + " took " + calls + " kernel calls", calls >= 4 && calls < 10);
        }
    }

    public void mlKem() throws Exception {
        api().inOneCall(Workloads.mlKem(), Layout.ARRAYS);
    }
}
