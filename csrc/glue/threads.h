/* The lock that guards each list and generator. No Python code runs while one is held. */
#ifndef PY_THREADS_H
#define PY_THREADS_H

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#define let_others_run() SwitchToThread()
#else
#include <sched.h>
#define let_others_run() sched_yield()
#endif

#ifdef _MSC_VER
#define take_lock(lock, value) InterlockedExchange(lock, value)
#define drop_lock(lock) InterlockedExchange(lock, 0)
#define THREAD_LOCAL __declspec(thread)
#else
#define take_lock(lock, value) __atomic_exchange_n(lock, value, __ATOMIC_ACQUIRE)
#define drop_lock(lock) __atomic_store_n(lock, 0, __ATOMIC_RELEASE)
#define THREAD_LOCAL _Thread_local
#endif

/* A held lock holds the process's generation, so one inherited through fork counts as free. */
typedef long py_lock;
static long generation = 1;

static inline void lock(py_lock *which) {
    while (take_lock(which, generation) == generation)
        let_others_run();
}

static inline void unlock(py_lock *which) { drop_lock(which); }

#endif
