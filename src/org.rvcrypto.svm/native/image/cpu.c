// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// What Linux says of the CPU. The back end decodes it, and checks the image's baseline.
#include <stddef.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <unistd.h>

// Debian 12's kernel headers are older than these.
enum { RISCV_HWPROBE = 258 };
enum { GET_VECTOR_CONTROL = 70, VECTOR_STATE_MASK = 3, VECTOR_STATE_OFF = 1 };

// The value for all CPUs of a key of riscv_hwprobe, or -1 if Linux knows neither the key nor the call.
long rvcrypto_hwprobe(long key) {
    struct {
        int64_t key, value;
    } pair = {key, 0};
    return syscall(RISCV_HWPROBE, &pair, 1L, 0L, NULL, 0L) == 0 && pair.key == key ? pair.value : -1;
}

// hwprobe does not reflect this.
int rvcrypto_vectors_off(void) {
    int control = prctl(GET_VECTOR_CONTROL, 0L, 0L, 0L, 0L);
    return control >= 0 && (control & VECTOR_STATE_MASK) == VECTOR_STATE_OFF;
}

// VLEN / 8. RVV 0.7.1 reserves the bits of ta and ma, so it sets vill and gives 0, where reading vlenb might trap.
int rvcrypto_vector_bytes(void) {
    long bytes;
    __asm__ volatile(".option push\n.option arch, +v\nvsetvli %0, zero, e8, m1, ta, ma\n.option pop" : "=r"(bytes));
    return (int) bytes;
}
