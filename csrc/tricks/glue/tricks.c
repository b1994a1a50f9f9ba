/* Playing cards, for Python. The wrapper has checked all arguments. */
#include "../../glue/rng.h"
#include "glue.h"

static fc_playouts_kernel *const PLAYOUTS_KERNELS[] = FC_NARROW_KERNEL_TABLE(fc_playouts);
static fc_choices_kernel *const CHOICES_KERNELS[] = FC_NARROW_KERNEL_TABLE(fc_choices);

/* Returns the first game that cannot be played out, or else `stop`. */
size_t py_check_positions(const fc_order *order, const fc_positions *games, size_t start,
                          size_t stop) {
    while (start < stop && fc_is_position(order, games, start))
        start++;
    return start;
}

void py_playouts(const fc_rng *reserved, size_t start, size_t stop, const fc_order *order,
                 const fc_positions *games, uint64_t *won) {
    fc_playouts_kernel *kernel = PLAYOUTS_KERNELS[fc_backend_of(reserved)];
    kernel(order, games, start, stop, reserved, reserved->row, won);
}

void py_playout(py_rng *self, const fc_order *order, const fc_positions *game, uint64_t *won) {
    WITH_RNG(self, (py_playouts(rng, 0, 1, order, game, won), fc_rng_reserve(rng, 1)));
}

void py_choices(py_rng *self, const uint64_t *hands, size_t count, uint8_t *out) {
    WITH_RNG(self, CHOICES_KERNELS[fc_backend_of(rng)](rng, hands, count, out));
}
