// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.ghash;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RegisterOp;

/** Products under way. Each is used only when its register is wanted again, so that a core that runs in order need not wait for it. */
final class Terms<R> {
    private final Words<R> words;
    private final Deque<R> free;
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    Terms(Words<R> words, List<R> registers) {
        this.words = words;
        this.free = new ArrayDeque<>(registers);
    }

    /** The uses run in the order of these calls. Each term must in the end be absorbed or released. */
    void multiplyThen(RegisterOp op, R source, Register factor, Consumer<R> use) {
        while (free.isEmpty()) {
            waiting.remove().run();
        }
        R term = free.remove();
        words.emit(op, term, source, factor);
        then(() -> use.accept(term));
    }

    /** Runs after the uses so far. */
    void then(Runnable step) {
        waiting.add(step);
    }

    void absorb(R sum, R term) {
        words.xor(sum, sum, term);
        release(term);
    }

    void release(R term) {
        free.add(term);
    }

    void drain() {
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }
}
