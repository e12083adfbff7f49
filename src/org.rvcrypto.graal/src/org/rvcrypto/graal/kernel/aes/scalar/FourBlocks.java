// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.MemoryOp.LD;
import static org.rvcrypto.graal.asm.RegisterOp.XOR;

import java.util.ArrayList;
import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.aes.SboxCircuit;

/** Four blocks as {@link BitPlanes}. */
final class FourBlocks implements SlicedState {
    private final RISCV64MacroAssembler asm;
    private final boolean encrypt;
    private final List<Block> batch;
    private final BitPlanes slicer;
    private final List<Register> planes;
    private final SboxCircuit<Register> sbox;
    /** The registers that hold neither the planes nor the S-box's results. */
    private final List<Register> work = new ArrayList<>(Kernel.USABLE);

    FourBlocks(RISCV64MacroAssembler asm, RegisterPool registers, boolean encrypt) {
        this.asm = asm;
        this.encrypt = encrypt;
        batch = registers.takeBlocks(4);
        slicer = new BitPlanes(asm, batch, registers.take());
        planes = slicer.planes();
        work.remove(RegisterPool.KEY);
        work.removeAll(planes);
        sbox = new SboxCircuit<>(encrypt, planes, work);
        work.removeAll(sbox.outputs());
    }

    @Override
    public List<Block> batch() {
        return batch;
    }

    @Override
    public boolean hasPlanes() {
        return true;
    }

    @Override
    public void enter() {
        slicer.slice();
        addKey(planes);
    }

    @Override
    public void substitute() {
        sbox.gates().forEach(gate -> asm.emit(gate.op(), gate.result(), gate.left(), gate.right()));
    }

    @Override
    public void mixAndAddKey(int drift) {
        new FixslicedMixing(asm, sbox.outputs(), planes, work).emit(encrypt, drift);
        addKey(planes);
    }

    @Override
    public void leave() {
        addKey(sbox.outputs());
        slicer.unslice();
    }

    private void addKey(List<Register> source) {
        Strands strands = new Strands(asm);
        for (int plane = 0; plane < 8; plane++) {
            Register key = work.get(plane % 4);
            strands.add().then(LD, key, RegisterPool.KEY, 8 * plane).until(4).then(XOR, planes.get(plane), source.get(plane), key);
        }
        strands.emit(4);
    }
}
