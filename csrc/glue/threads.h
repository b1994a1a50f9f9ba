/* Locks and the GIL. A lock is never held while the GIL is taken or let go. */
#ifndef PY_THREADS_H
#define PY_THREADS_H

#include <Python.h>

/* cffi lets go of the GIL and saves errno around every call, which costs more than most of these
 * calls do. Emptying its macros is for speed alone: safety comes from the locks. */
#undef Py_BEGIN_ALLOW_THREADS
#undef Py_END_ALLOW_THREADS
#undef _cffi_restore_errno
#undef _cffi_save_errno
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }
#define _cffi_restore_errno()
#define _cffi_save_errno()

/* Should the macros above ever miss, the GIL is gone already; PyGILState covers both cases. */
#define WITHOUT_GIL(statement)                                                                     \
    do {                                                                                           \
        PyGILState_STATE gil = PyGILState_Ensure();                                                \
        PyThreadState *thread = PyEval_SaveThread();                                               \
        statement;                                                                                 \
        PyEval_RestoreThread(thread);                                                              \
        PyGILState_Release(gil);                                                                   \
    } while (0)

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
#else
#define take_lock(lock, value) __atomic_exchange_n(lock, value, __ATOMIC_ACQUIRE)
#define drop_lock(lock) __atomic_store_n(lock, 0, __ATOMIC_RELEASE)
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
