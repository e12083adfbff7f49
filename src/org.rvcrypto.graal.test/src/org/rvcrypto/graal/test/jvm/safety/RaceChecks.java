// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.safety;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;

/** An application that shares an object between threads may get exceptions and garbage. The JVM and the memory around its buffers survive. */
public class RaceChecks {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int TURNS = Boolean.getBoolean("rvcrypto.test.all") ? 5000 : 150;
    private static final int ROOM = 1024;
    private static final int MARGIN = 256;
    private static final byte CANARY = 0x5a;

    /** A field that another thread may see before it is set. */
    private record Unset(Object holder, Field field) {
    }

    public void threadsShareEveryEngine() throws Exception {
        for (String name : Engine.names()) {
            Engine engine = new Engine(name);
            long before = engine.kernelCalls();
            List<FutureTask<?>> threads = Stream.of(1, 2, 3).<FutureTask<?>>map(seed -> new FutureTask<>(() -> misuse(engine, seed), null)).toList();
            threads.forEach(task -> new Thread(task).start());
            for (FutureTask<?> task : threads) {
                task.get();
            }
            assertTrue(name + " never reached its kernel", engine.kernelCalls() > before);
        }
    }

    /** What a race gives by luck, for each field in turn. */
    public void anyFieldMayBeUnset() throws Exception {
        for (String name : Engine.names()) {
            int tried = 0;
            for (int variant = 0; variant < 4; variant++) {
                for (int which = 0; tryWithUnsetField(name, variant % 2 == 0, variant < 2, which); which++) {
                    tried++;
                }
            }
            assertTrue(name + " has no field to unset", tried > 0);
        }
    }

    private static boolean tryWithUnsetField(String name, boolean encrypt, boolean direct, int which) throws Exception {
        Engine engine = new Engine(name);
        engine.start(encrypt);
        engine.absorb(buffer(direct, 16));
        List<Unset> fields = new ArrayList<>();
        collect(engine.instance, Collections.newSetFromMap(new IdentityHashMap<>()), fields);
        if (which == fields.size()) {
            return false;
        }
        Unset unset = fields.get(which);
        if (unset.field.getType() == int.class) {
            UNSAFE.putInt(unset.holder, UNSAFE.objectFieldOffset(unset.field), 0);
        } else {
            UNSAFE.putReference(unset.holder, UNSAFE.objectFieldOffset(unset.field), null);
        }
        ignoringExceptions(() -> engine.absorb(buffer(direct, 64)));
        ignoringExceptions(() -> engine.finish(buffer(direct, 160), buffer(direct, ROOM)));
        ignoringExceptions(() -> engine.start(!encrypt));
        return true;
    }

    private static void collect(Object object, Set<Object> seen, List<Unset> found) {
        if (object == null || !seen.add(object)) {
            return;
        }
        for (Class<?> type = object.getClass(); type.getName().matches("(javax.crypto.Cipher|java.security.MessageDigest|java.util.zip|"
                + "com.sun.crypto.provider.(?!SunJCE)|sun.security.provider.(?!Sun)|sun.security.util.math).*"); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && (field.getType() == int.class || !field.getType().isPrimitive())) {
                    // The JDK's own loops would never end without a block size.
                    if (!Modifier.isFinal(field.getModifiers()) && !field.getName().matches("(?i).*(size|unitBytes|numBytes)")) {
                        found.add(new Unset(object, field));
                    }
                    collect(field.getType().isPrimitive() ? null : UNSAFE.getReference(object, UNSAFE.objectFieldOffset(field)), seen, found);
                }
            }
        }
    }

    private static void misuse(Engine engine, int seed) {
        Random random = new Random(seed);
        byte[] canaries = new byte[MARGIN + ROOM + MARGIN];
        Arrays.fill(canaries, CANARY);
        List<ByteBuffer> memories = List.of(buffer(true, canaries.length).put(0, canaries), ByteBuffer.wrap(canaries.clone()));
        List<ByteBuffer> inputs = List.of(buffer(true, ROOM), buffer(false, ROOM));
        for (int turn = 0; turn < TURNS; turn++) {
            ByteBuffer input = inputs.get(random.nextInt(2));
            ByteBuffer output = memories.get(random.nextInt(2));
            ignoringExceptions(() -> {
                engine.start(random.nextBoolean());
                engine.absorb(input.slice(0, random.nextInt(64)));
                engine.update(input.slice(1, random.nextInt(100)), output.slice(MARGIN, ROOM));
                engine.finish(input.slice(0, 16 * random.nextInt(20)), output.slice(MARGIN, ROOM));
            });
        }
        for (ByteBuffer memory : memories) {
            assertEquals(engine.name + " wrote outside its buffer", ByteBuffer.wrap(canaries), memory.put(MARGIN, canaries, 0, ROOM));
        }
    }

    private static ByteBuffer buffer(boolean direct, int bytes) {
        return direct ? ByteBuffer.allocateDirect(bytes) : ByteBuffer.allocate(bytes);
    }

    private interface Use {
        void run() throws GeneralSecurityException;
    }

    private static void ignoringExceptions(Use use) {
        try {
            use.run();
        } catch (GeneralSecurityException | RuntimeException allowed) {
            return;
        }
    }
}
