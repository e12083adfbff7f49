// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.ReturnInstruction;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** Where the JDK is not the one that the plugins know, its own code serves. */
public class ChangedJdkTest {
    private static final Guest GUEST = Guest.on("vcrypto").limit(Duration.ofMinutes(5));

    @Test
    public void aChangedClassTakesItsFamilyAlone() throws Exception {
        Path patch = changed("com/sun/crypto/provider/AESCrypt", "makeSessionKey", (code, element) -> code.nop().with(element));
        Guest.Result result = Jobs.run(GUEST, "--patch-module=java.base=" + patch);
        assertEquals(ShortJob.EXPECTED, result.out());
        assertTrue(result.toString(), result.err().matches("""
                rvcrypto: this JDK's AESCrypt.makeSessionKey is not the one that rvcrypto knows, so the JDK's own code serves aescrypt_.*gcm_\\w+
                rvcrypto: ghash_processBlocks ran .*
                rvcrypto: sha2_implCompress ran .*
                rvcrypto: updateBytesCRC32 ran .*
                """));
    }

    @Test
    public void aRedefinedMethodServesFromItsNextCall() throws Exception {
        Path patch = changed("java/util/zip/CRC32C", "updateBytes", (code, element) -> {
            if (element instanceof ReturnInstruction) {
                code.pop().bipush(~42);
            }
            code.with(element);
        });
        Path agent = Jobs.jarOf(RedefiningAgent.class, "Premain-Class: " + RedefiningAgent.class.getName(), "Can-Redefine-Classes: true");
        Guest.Result result = GUEST.with("-Drvcrypto.count=true", "-javaagent:" + agent)
                .run(RedefiningAgent.class, patch.resolve("java/util/zip/CRC32C.class")).assertSuccess();
        assertEquals("e3069283\n2a\n2a\n", result.out());
        assertTrue(result.toString(), result.err().matches("""
                rvcrypto: this JDK's CRC32C.updateBytes is not the one that rvcrypto knows, so the JDK's own code serves updateBytesCRC32C
                rvcrypto: updateBytesCRC32C ran 1 times on a former kernel
                """));
    }

    /** A folder with the one class, whose methods of that name are changed. */
    private static Path changed(String name, String method, CodeTransform change) throws IOException {
        Path folder = TestTools.scratch("patch");
        Path file = folder.resolve(name + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, ClassFile.of().transformClass(ClassFile.of().parse(Path.of(URI.create("jrt:/java.base/" + name + ".class"))),
                ClassTransform.transformingMethodBodies(each -> each.methodName().equalsString(method), change)));
        return folder;
    }
}
