// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.ArrayList;
import java.util.List;
import org.rvcrypto.graal.asm.MemoryOp;

/** Memory behind an address, at offsets beyond those of one instruction. Each further base is made once, and then occupies a register. */
public final class Region {
    /** The farthest that an offset reaches, with room for a number behind it. */
    public static final int NEAR = 1920;

    private final List<Term> bases = new ArrayList<>();

    public Region(Term start) {
        bases.add(start);
    }

    public Term load(MemoryOp op, int offset) {
        return base(offset).load(op, offset % NEAR);
    }

    /** As {@link Term#lookUp}: it may move past any store that does not need its value. */
    public Term lookUp(MemoryOp op, int offset) {
        return base(offset).lookUp(op, offset % NEAR);
    }

    public void store(MemoryOp op, int offset, Term value) {
        base(offset).store(op, offset % NEAR, value);
    }

    public Term address(int offset) {
        return base(offset).plus(offset % NEAR);
    }

    private Term base(int offset) {
        while (bases.size() <= offset / NEAR) {
            bases.add(bases.getLast().plus(NEAR));
        }
        return bases.get(offset / NEAR);
    }
}
