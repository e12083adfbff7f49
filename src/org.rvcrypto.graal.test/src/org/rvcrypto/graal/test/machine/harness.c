// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// Calls riscv64 code for Machine.java, which shares a file with it and passes the layout of that file as macros.
// Each byte on standard input is a command, and is echoed when it is done: L loads the code, C calls it.
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#define STRING(x) #x
#define EXPAND(x) STRING(x)

// Loads x2 to x31 from the start of the file, calls the code, and stores them all behind those values.
extern void call_with_registers(void);
__asm__(".text\n"
        ".globl call_with_registers\n"
        "call_with_registers:\n"
        "  li t0, " EXPAND(BASE) "\n"
        "  .irp r, 1,2,3,4,8,9,18,19,20,21,22,23,24,25,26,27\n sd x\\r, (512 + 8 * \\r)(t0)\n .endr\n"
        "  mv ra, t0\n"
        "  .irp r, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n ld x\\r, (8 * \\r)(ra)\n .endr\n"
        "  li ra, " EXPAND(CODE) "\n"
        "  jalr ra\n"
        "  li ra, " EXPAND(BASE) "\n"
        "  .irp r, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n sd x\\r, (256 + 8 * \\r)(ra)\n .endr\n"
        "  mv t0, ra\n"
        "  .irp r, 1,2,3,4,8,9,18,19,20,21,22,23,24,25,26,27\n ld x\\r, (512 + 8 * \\r)(t0)\n .endr\n"
        "  ret\n");

// Leaves the vector unit as a system call may: junk in the registers and an illegal vtype. No byte of the junk is zero.
static void spoil_vector_state(uint64_t junk) {
    __asm__ volatile(".option push\n.option arch, +v\n"
                     "vsetvli t0, zero, e64, m8, ta, ma\n"
                     ".irp r, 0,8,16,24\n vmv.v.x v\\r, %0\n .endr\n"
                     "li t0, -1\n vsetvl zero, zero, t0\n"
                     ".option pop" :: "r"(junk | 0x0202020202020202) : "t0");
}

static void store_vector_registers(char *target) {
    __asm__ volatile(".option push\n.option arch, +v\n"
                     "csrr t0, vlenb\n slli t0, t0, 3\n"
                     ".irp r, 0,8,16,24\n vs8r.v v\\r, (%0)\n add %0, %0, t0\n .endr\n"
                     ".option pop" : "+r"(target) :: "t0", "memory");
}

static void report(int signal, siginfo_t *info, void *context) {
    // The code under test ran with junk in gp and tp, so this handler cannot use the C library.
    uint64_t values[3] = {signal, ((ucontext_t *) context)->uc_mcontext.__gregs[0], (uint64_t) info->si_addr};
    volatile uint64_t *out = (uint64_t *) (BASE + 768);
    for (int i = 0; i < 3; i++) {
        out[i] = values[i];
    }
    __asm__ volatile("li a0, 1\n li a7, 94\n ecall" ::: "memory");
}

int main(int argc, char **argv) {
    int file = argc == 3 ? open(argv[1], O_RDWR) : -1;
    char *shared = mmap((void *) BASE, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED_NOREPLACE, file, 0);
    char *code = mmap((void *) CODE, SLOT, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (shared != (char *) BASE || code != (char *) CODE) {
        perror("harness");
        return 1;
    }
    for (long end = SLOT; end <= SIZE; end += SLOT) {
        mprotect(shared + end - GUARD, GUARD, PROT_NONE);
    }
    static char signal_stack[1 << 18];
    sigaltstack(&(stack_t) {.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGALRM};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        sigaction(fatal[i], &(struct sigaction) {.sa_sigaction = report, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
    }

    for (char command; read(0, &command, 1) == 1;) {
        if (command == 'L') {
            long size = *(long *) shared;
            memcpy(code, shared + CODE_OFFSET, size);
            __builtin___clear_cache(code, code + size);
        } else {
            alarm(120);
            if (argv[2][0] == 'v') {
                spoil_vector_state(((uint64_t *) shared)[1]);
            }
            call_with_registers();
            if (argv[2][0] == 'v') {
                store_vector_registers(shared + CODE_OFFSET);
            }
            alarm(0);
        }
        if (write(1, &command, 1) != 1) {
            return 1;
        }
    }
    return 0;
}
