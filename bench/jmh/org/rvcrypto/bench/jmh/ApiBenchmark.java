// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.rvcrypto.bench.Operation;

/** The operations and workloads of the instruction counter, timed. The launcher fills in the list of operations. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ApiBenchmark {
    @Param("AES-128-GCM")
    String operation;
    @Param({"16", "64", "256", "1024", "16384", "2097152"})
    int size;
    @Param("0")
    int offset;

    private Operation work;

    @Setup
    public void prepare() throws Exception {
        work = Operation.named(operation);
        work.prepare(offset, size);
    }

    /** Every operation leaves its result in an object that outlives the call. Decryption in place pays for a copy of its input here. */
    @Benchmark
    public void call() throws Exception {
        work.restore();
        work.run();
    }
}
