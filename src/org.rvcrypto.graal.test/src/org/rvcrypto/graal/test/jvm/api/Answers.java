// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.fail;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The result of every message of {@link Workloads} and each {@link AeadSession}. A host JVM without intrinsics writes them for the guests. */
public final class Answers {
    static final String FILE = "rvcrypto.test.answers";

    private static Map<String, Long> answers;

    private Answers() {
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        try (DataOutputStream file = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(System.getProperty(FILE))))) {
            List<Message> messages = Workloads.everything();
            file.writeInt(messages.size() + AeadSession.COUNT);
            for (int seed = 0; seed < AeadSession.COUNT; seed++) {
                AeadSession session = new AeadSession(seed);
                file.writeUTF(session.toString());
                file.writeLong(session.run());
            }
            for (Message message : messages) {
                file.writeUTF(message.toString());
                file.writeLong(new Call(message, Layout.ARRAYS, new Random(0)).run());
            }
        }
    }

    static void check(Message message, Call call, long result) throws IOException {
        if (result != load().get(message.toString())) {
            fail("a wrong result for " + call);
        }
    }

    static long of(AeadSession session) throws IOException {
        return load().get(session.toString());
    }

    private static synchronized Map<String, Long> load() throws IOException {
        if (answers == null) {
            answers = new HashMap<>();
            try (DataInputStream file = new DataInputStream(new BufferedInputStream(new FileInputStream(System.getProperty(FILE))))) {
                for (int left = file.readInt(); left > 0; left--) {
                    answers.put(file.readUTF(), file.readLong());
                }
            }
        }
        return answers;
    }
}
