/* The dealer for Python. The wrapper has checked all arguments. */
#include "../../glue/types.h"
#include "../dealer.h"

#include <string.h>

static fc_dealer_rows_kernel *const DEALER_KERNELS[] = FC_KERNEL_TABLE(fc_dealer_rows);

/* Returns an fc_outcome, or a negative status. */
int py_dealer_rows(int backend, const fc_plan *plan, const fc_rng *reserved, fc_progress *progress,
                   size_t stop, uint64_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    return (int)DEALER_KERNELS[backend](plan, reserved, progress, stop, out);
}

/* Candidates for a dealer with a filter. They come in series of `length` consecutive rows,
 * and series i starts at row firsts[i]. */

static fc_deal_series_kernel *const CANDIDATE_KERNELS[] = FC_KERNEL_TABLE(fc_deal_series);

int py_plain_candidates(int backend, const fc_rng *rng, const uint64_t *firsts, size_t series,
                        size_t length, uint64_t deck, const uint8_t *sizes, int hands,
                        uint64_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    CANDIDATE_KERNELS[backend](rng, firsts, series, length, deck, sizes, hands, out);
    return FC_OK;
}

/* The plan must have no check that can fail. Starts at candidate number `*done`, and stops early,
 * with `*done` at that candidate, if a fork is too close to call. */
int py_planned_candidates(int backend, const fc_plan *plan, const fc_rng *rng,
                          const uint64_t *firsts, size_t series, size_t length, size_t *done,
                          uint64_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    fc_rng at_series = *rng;
    while (*done < series * length) {
        size_t s = *done / length;
        fc_progress progress = {.row = *done % length};
        at_series.row = firsts[s];
        enum fc_outcome outcome = DEALER_KERNELS[backend](plan, &at_series, &progress, length,
                                                          out + s * length * (size_t)plan->seats);
        *done = s * length + progress.row;
        if (outcome == FC_TOO_CLOSE)
            break;
    }
    return FC_OK;
}

/* Series i was made for the row waiting[i], which had `tried` candidates before it. A row takes the
 * first of its series that passed, and its attempts, which were 0, are recorded. Returns how many
 * rows still wait, and moves them to the front of `waiting`. */
size_t py_take_first_fits(const uint64_t *candidates, const uint8_t *passed, size_t series,
                          size_t length, size_t seats, uint64_t tried, uint64_t *waiting,
                          uint64_t *deals, uint64_t *attempts) {
    const uint8_t *fit = passed, *end = passed + series * length;
    while ((fit = memchr(fit, true, (size_t)(end - fit)))) {
        size_t index = (size_t)(fit - passed), place = index % length;
        uint64_t row = waiting[index / length];
        for (size_t seat = 0; seat < seats; seat++)
            deals[row * seats + seat] = candidates[index * seats + seat];
        attempts[row] = tried + place + 1;
        fit += length - place;
    }
    size_t unlucky = 0;
    for (size_t s = 0; s < series; s++) {
        uint64_t row = waiting[unlucky] = waiting[s];
        unlucky += attempts[row] == 0;
    }
    return unlucky;
}
