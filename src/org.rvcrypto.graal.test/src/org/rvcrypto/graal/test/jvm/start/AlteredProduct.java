// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.KernelPack;
import org.rvcrypto.graal.test.support.TestTools;

/** A product with packs of its own, for a test to spoil. */
record AlteredProduct(Path folder) {
    static AlteredProduct create() throws IOException, InterruptedException {
        Path folder = TestTools.scratch("product");
        TestTools.run("cp", "-a", TestTools.product().resolve("prepared"), folder);
        for (String name : List.of("lib", "rvcrypto.jar", "runtime.jar")) {
            Files.createSymbolicLink(folder.resolve(name), TestTools.product().resolve(name));
        }
        return new AlteredProduct(folder);
    }

    Path pack(String name) {
        return folder.resolve("prepared").resolve(name);
    }

    /** The JVM keeps the real product's jars, and so its class-data archive. */
    String option() {
        return "-Drvcrypto.product=" + folder.toUri();
    }

    /** Makes the kernel return at once. */
    void breakKernel(Kernel kernel) throws IOException {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(Extension.RV64GC));
        asm.ret();
        String code = new String(kernel.assemble().bytes(), ISO_8859_1);
        alterKernels(bytes -> ByteBuffer.wrap(bytes).put(new String(bytes, ISO_8859_1).indexOf(code), asm.close(true)));
    }

    /** The pack's checksum stays right. */
    void alterKernels(Consumer<byte[]> change) throws IOException {
        byte[] bytes = Files.readAllBytes(pack(KernelPack.NAME));
        change.accept(bytes);
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, bytes.length - Integer.BYTES);
        Files.write(pack(KernelPack.NAME), ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, (int) checksum.getValue()).array());
    }
}
