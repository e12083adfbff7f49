// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.Before;
import org.junit.Test;
import org.rvcrypto.graal.runtime.loader.KernelPack;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** Prepared code that must not run. The application gets the right bytes, and one line. */
public class StoredCodeTest {
    private static final String KERNELS = KernelPack.NAME;
    /** With the guest's small heap. */
    private static final String ROOTS = "roots-zero-based-zbb";
    private static final String DAMAGED = "is damaged or cut short";
    private static final String FOREIGN = "was prepared for another build of rvcrypto, or under another name";

    private AlteredProduct product;

    @Before
    public void copyThePacks() throws Exception {
        product = AlteredProduct.create();
    }

    @Test
    public void aFlippedBit() throws Exception {
        byte[] bytes = Files.readAllBytes(product.pack(KERNELS));
        bytes[bytes.length / 2] ^= 1;
        Files.write(product.pack(KERNELS), bytes);
        assertRefused(KERNELS + " " + DAMAGED);
    }

    @Test
    public void aTruncatedFile() throws Exception {
        TestTools.run("truncate", "--size=-100", product.pack(ROOTS));
        assertRefused(ROOTS + " " + DAMAGED);
    }

    @Test
    public void anEmptyFile() throws Exception {
        Files.write(product.pack(KERNELS), new byte[0]);
        assertRefused(KERNELS + " " + DAMAGED);
    }

    @Test
    public void aMissingFile() throws Exception {
        Files.delete(product.pack(ROOTS));
        assertRefused("prepared code cannot be read");
    }

    @Test
    public void theRootsOfAnotherLayout() throws Exception {
        Files.write(product.pack(ROOTS), Files.readAllBytes(product.pack("roots-wide-zbb")));
        assertRefused(FOREIGN);
    }

    @Test
    public void theKernelsOfAnotherBuild() throws Exception {
        product.alterKernels(bytes -> bytes[Short.BYTES + "rvcrypto ".length()] ^= 1);
        assertRefused(FOREIGN);
    }

    @Test
    public void aFolderThatOthersCanWrite() throws Exception {
        Files.setPosixFilePermissions(product.pack(KERNELS).getParent(), PosixFilePermissions.fromString("rwxr-xrwx"));
        assertRefused("prepared is writable by other users");
    }

    @Test
    public void aFileThatOthersCanWrite() throws Exception {
        Files.setPosixFilePermissions(product.pack(ROOTS), PosixFilePermissions.fromString("rw-rw-r--"));
        assertRefused(ROOTS + " is writable by other users");
    }

    private void assertRefused(String reason) throws Exception {
        Jobs.assertRefused(reason, Jobs.run(Guest.on("vcrypto"), "-Xmx64m", product.option()));
    }
}
