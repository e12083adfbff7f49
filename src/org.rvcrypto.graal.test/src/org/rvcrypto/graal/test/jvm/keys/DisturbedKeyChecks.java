// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.rvcrypto.graal.test.jvm.Vm;

/** What only a JVM can do to a whole operation. */
public class DisturbedKeyChecks {
    /** Their frames go to the interpreter in the glue and between the kernel's calls, and the collector moves their work. */
    public void deoptimizationAndCollectionInTheMiddle() throws Exception {
        List<String> lines = new ArrayList<>();
        for (String name : List.of("curves", "powers", "macs", "lattices")) {
            List<String> all = KeyChecks.lines(name);
            IntStream.range(0, all.size() / 2).filter(i -> i % 9 == 0 && !all.get(2 * i).startsWith(KeyCall.NONE))
                    .forEach(i -> lines.addAll(all.subList(2 * i, 2 * i + 2)));
        }
        FutureTask<?> calls = new FutureTask<>(() -> IntStream.range(0, lines.size() / 2)
                .forEach(i -> assertEquals(lines.get(2 * i), lines.get(2 * i + 1), KeyCall.parse(lines.get(2 * i)).outcome())), null);
        new Thread(calls).start();
        int frames = 0;
        for (int turn = 0; !calls.isDone(); turn++) {
            Thread.sleep(15);
            if (turn % 4 == 0) {
                Vm.collectYoung();
            } else {
                frames += Vm.deoptimizeFrames();
            }
        }
        calls.get();
        assertTrue(frames > 0);
    }
}
