/* The dealer for Python. The wrapper has checked all arguments. */
#include "types.h"
#include "../dealer/dealer.h"

static fc_dealer_rows_kernel *const DEALER_KERNELS[] = FC_KERNEL_TABLE(fc_dealer_rows);

/* Returns an fc_outcome, or a negative status. */
int py_dealer_rows(int backend, const fc_plan *plan, const fc_rng *reserved, fc_progress *progress,
                   size_t stop, uint64_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    return (int)DEALER_KERNELS[backend](plan, reserved, progress, stop, out);
}
