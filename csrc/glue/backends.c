/* The table of backends, for Python. */
#include "types.h"
#include "../backends.h"

static THREAD_LOCAL const char *recorded_kernel;

const char *py_backend_name(int backend) { return fc_backend_name((fc_backend)backend); }
bool py_backend_supported(int backend) { return fc_backend_supported((fc_backend)backend); }

void fc_record_kernel(const char *backend_name) { recorded_kernel = backend_name; }

/* The backend of the last kernel that this thread ran, or NULL if none has since the last call. */
const char *py_take_recorded_kernel(void) {
    const char *backend_name = recorded_kernel;
    recorded_kernel = NULL;
    return backend_name;
}
