/* Arrays of masks, for Python. The wrapper has checked all arguments. */
#include "types.h"
#include "../masks/masks.h"

static fc_totals_kernel *const TOTALS_KERNELS[] = FC_KERNEL_TABLE(fc_totals);

int py_totals(int backend, const uint64_t *hands, size_t count, const fc_weighted_set *sets,
              size_t set_count, fc_number_type type, void *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    TOTALS_KERNELS[backend](hands, count, sets, set_count, type, out);
    return FC_OK;
}
