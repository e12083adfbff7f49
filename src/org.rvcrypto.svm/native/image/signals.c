// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// Carries signals to sun.misc.Signal. The handler can only count and post; a Java thread waits, and takes the signals one by one.
#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { OPENED = 0, OWNED_BY_ANOTHER_ISOLATE = 1, FAILED = -1 };

static atomic_int pending[NSIG];
static atomic_int owned;
static sem_t arrival;

static void count(int number) {
    int interrupted_errno = errno;
    pending[number]++;
    sem_post(&arrival);
    errno = interrupted_errno;
}

void (*cSunMiscSignal_signalHandlerFunctionPointer(void))(int) {
    return count;
}

bool cSunMiscSignal_signalRangeCheck(int number) {
    return number > 0 && number < NSIG;
}

int cSunMiscSignal_open(void) {
    if (atomic_exchange(&owned, true)) {
        return OWNED_BY_ANOTHER_ISOLATE;
    }
    for (int number = 0; number < NSIG; number++) {
        pending[number] = 0;
    }
    if (sem_init(&arrival, false, 0) != 0) {
        owned = false;
        return FAILED;
    }
    return OPENED;
}

// The semaphore is not destroyed, since a handler may still be about to post it.
int cSunMiscSignal_close(void) {
    owned = false;
    return 0;
}

// The caller allows for a wake-up without a signal.
int cSunMiscSignal_awaitSemaphore(void) {
    return sem_wait(&arrival) == 0 || errno == EINTR ? 0 : FAILED;
}

int cSunMiscSignal_signalSemaphore(void) {
    return sem_post(&arrival);
}

// Returns -1 if none is pending. One thread alone calls this, so no count falls between the test and the decrement.
int cSunMiscSignal_checkPendingSignal(void) {
    for (int number = 1; number < NSIG; number++) {
        if (pending[number] > 0) {
            pending[number]--;
            return number;
        }
    }
    return -1;
}
