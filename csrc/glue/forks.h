/* Keeps a fork out of the middle of a change to a list or generator.
 *
 * cffi lets go of the GIL during a call, so another thread could fork then, and the child would
 * inherit half a change. So build.py wraps each such call in BETWEEN_FORKS: a fork waits for the
 * calls in progress, and new calls wait for the fork. Shortcuts need no guard, and pay for none,
 * because Python cannot fork while another thread is in one. */
#ifndef PY_FORKS_H
#define PY_FORKS_H

#ifdef _WIN32
#define BETWEEN_FORKS(call) call
#else
#include "threads.h"

#include <pthread.h>
#include <stdatomic.h>

/* Each side raises its own count before it reads the other's, so at least one sees the other. */
static atomic_int calls_in_progress, forks_in_progress;

static inline int begin_call(void) {
    for (;;) {
        calls_in_progress++;
        if (forks_in_progress == 0)
            return 0;
        calls_in_progress--;
        while (forks_in_progress > 0)
            let_others_run();
    }
}

static inline void end_call(int *guard) {
    (void)guard;
    calls_in_progress--;
}

/* An expression with the value of `call`, which may be void. end_call runs as the block ends. */
#define BETWEEN_FORKS(call)                                                                        \
    ({                                                                                             \
        __attribute__((cleanup(end_call), unused)) int guard = begin_call();                       \
        call;                                                                                      \
    })

static void begin_fork(void) {
    forks_in_progress++;
    while (calls_in_progress > 0)
        let_others_run();
}

static void end_fork_in_parent(void) { forks_in_progress--; }

static void end_fork_in_child(void) {
    calls_in_progress = 0;
    forks_in_progress = 0;
}

/* Runs once, when the extension is loaded, however many interpreters import it. */
__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(begin_fork, end_fork_in_parent, end_fork_in_child);
}
#endif

#endif
