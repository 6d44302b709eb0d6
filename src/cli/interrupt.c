#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

/* Atomic, since the handler may run on any thread. */
static atomic_int received;

static void note_signal(int number) {
    received = number;
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
}

void interrupt_catch(void) {
    /* No SA_RESTART: a read that waits on a pipe must return, or it would never learn of the signal. */
    struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_requested(void) {
    return received != 0;
}

void interrupt_pass_on(void) {
    if (received)
        raise(received);
}
