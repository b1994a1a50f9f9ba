/* Re-deals for Python. The wrapper has checked all arguments. */
#include "glue.h"
#include "../../glue/rng.h"
#include "../redeal.h"

static fc_redeal_request request_of(const char *cards, int count, const char *sizes,
                                    const uint64_t *lacks, int hands) {
    return (fc_redeal_request){(const fc_card *)cards, (const uint8_t *)sizes, lacks, count, hands};
}

/* Takes the generator's next row only if it gives a deal. */
bool py_redeal(py_rng *self, const char *cards, int count, const char *sizes, const uint64_t *lacks,
               int hands, char *owners) {
    fc_redeal_request request = request_of(cards, count, sizes, lacks, hands);
    fc_redeal_plan plan;
    fc_plan_redeal(&request, &plan);
    bool found;
    WITH_RNG(self, (found = fc_redeal_row(&plan, rng, rng->row, (uint8_t *)owners),
                    fc_rng_reserve(rng, found ? 1 : 0)));
    return found;
}

bool py_redeal_row(const fc_rng *reserved, const char *cards, int count, const char *sizes,
                   const uint64_t *lacks, int hands, char *owners) {
    fc_redeal_request request = request_of(cards, count, sizes, lacks, hands);
    fc_redeal_plan plan;
    fc_plan_redeal(&request, &plan);
    return fc_redeal_row(&plan, reserved, reserved->row, (uint8_t *)owners);
}

/* Returns the first row whose attempts all fail, or else `stop`. With `skips_failures`, it leaves
 * such rows as they are, and goes on. */
size_t py_redeals(const fc_rng *reserved, size_t start, size_t stop, const char *cards, int count,
                  const char *sizes, const uint64_t *lacks, int hands, bool skips_failures,
                  uint64_t *out) {
    fc_redeal_request request = request_of(cards, count, sizes, lacks, hands);
    fc_redeal_plan plan;
    fc_plan_redeal(&request, &plan);
    uint8_t owners[FC_MAX_REDEAL_CARDS];
    for (size_t r = start; r < stop; r++) {
        if (fc_redeal_row(&plan, reserved, reserved->row + r, owners))
            fc_redeal_masks(&request, owners, out + r * hands);
        else if (!skips_failures)
            return r;
    }
    return stop;
}
