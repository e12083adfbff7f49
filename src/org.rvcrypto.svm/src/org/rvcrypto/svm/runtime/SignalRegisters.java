// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import static com.oracle.svm.core.Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.log.Log;
import com.oracle.svm.core.posix.UContextRegisterDumper;
import com.oracle.svm.core.posix.headers.Signal;
import jdk.graal.compiler.word.Word;
import org.graalvm.word.Pointer;
import org.graalvm.word.PointerBase;

/**
 * Where a signal has stopped a thread, for JFR's sampler, which knows only frames of a fixed size. A sample on the way into or out of a
 * {@link KernelFrame} counts for the caller, and one in a kernel gets the outermost such frame.
 *
 * @param stock the builder's own reader of the registers
 */
public record SignalRegisters(UContextRegisterDumper stock) implements UContextRegisterDumper {
    private static final int RA = 1;
    private static final int FP = 8;
    private static final int ELSEWHERE = -1;

    @Override
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    public PointerBase getIP(Signal.ucontext_t context) {
        int state = stateAt(stock.getIP(context));
        return state == KernelFrame.BARE || state == KernelFrame.LOWERED ? read(context, RA) : stock.getIP(context);
    }

    @Override
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    public PointerBase getSP(Signal.ucontext_t context) {
        if (stateAt(getIP(context)) == ELSEWHERE) {
            return ((Pointer) stock.getSP(context)).add(stateAt(stock.getIP(context)) == KernelFrame.LOWERED ? KernelFrame.BYTES : 0);
        }
        Pointer frame = read(context, FP);
        while (stateAt(frame.readWord(KernelFrame.RETURN_ADDRESS)) != ELSEWHERE) {
            frame = frame.readWord(KernelFrame.CALLERS_FP);
        }
        return frame.subtract(KernelFrame.BYTES);
    }

    @Override
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    public PointerBase getHeapBase(Signal.ucontext_t context) {
        return stock.getHeapBase(context);
    }

    @Override
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    public PointerBase getThreadPointer(Signal.ucontext_t context) {
        return stock.getThreadPointer(context);
    }

    @Override
    public void dumpRegisters(Log log, Signal.ucontext_t context, boolean locations, boolean heapAccess, boolean unsafeOperations) {
        stock.dumpRegisters(log, context, locations, heapAccess, unsafeOperations);
    }

    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    private static Pointer read(Signal.ucontext_t context, int register) {
        return Word.pointer(context.uc_mcontext_linux_riscv64().gregs().read(register));
    }

    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    private static int stateAt(PointerBase address) {
        for (int routine = 0; routine < KernelSlots.count; routine++) {
            Pointer slot = KernelSlots.at(routine);
            long offset = address.rawValue() - slot.readLong(KernelSlots.STUB);
            if (offset >= 0 && offset < slot.readInt(KernelSlots.FRAMED_BYTES)) {
                return KernelFrame.stateAt(offset - slot.readInt(KernelSlots.FRAME));
            }
        }
        return ELSEWHERE;
    }
}
