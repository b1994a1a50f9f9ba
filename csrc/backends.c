/* The table of backends, and the checked way in to their kernels. */
#include "dice.h"

typedef struct {
    const char *name;
    bool (*supported)(void);
    fc_shuffles_kernel *shuffles;
    fc_deals_kernel *deals;
} backend_entry;

static bool fc_supports_portable(void) { return true; }

#define ENTRY(backend, unused)                                                                     \
    {#backend, fc_supports_##backend, fc_shuffles_##backend, fc_deals_##backend},

static const backend_entry BACKENDS[] = {FC_EACH_BACKEND(ENTRY, 0)};
enum { BACKEND_COUNT = sizeof BACKENDS / sizeof *BACKENDS };

const char *fc_backend_name(fc_backend backend) {
    return (unsigned)backend < BACKEND_COUNT ? BACKENDS[backend].name : NULL;
}

bool fc_backend_supported(fc_backend backend) {
    return (unsigned)backend < BACKEND_COUNT && BACKENDS[backend].supported();
}

fc_backend fc_best_backend(void) {
    int best = BACKEND_COUNT - 1;
    while (!BACKENDS[best].supported())
        best--;
    return (fc_backend)best;
}

fc_backend fc_backend_of(const fc_rng *rng) {
    fc_backend backend = (fc_backend)rng->backend;
    return fc_backend_supported(backend) ? backend : FC_PORTABLE;
}

void fc_make_batch(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row,
                   enum fc_direction direction, fc_batch *out) {
    static fc_blocks_kernel *const blocks[] = FC_NARROW_KERNEL_TABLE(fc_blocks);
    blocks[fc_backend_of(rng)](rng, block, channel, row, direction, out);
}

bool fc_roll_batch(const fc_rng *rng, const fc_batch *words, uint32_t sides, fc_batch *out) {
    static fc_dice_kernel *const dice[] = {NULL,
                                           FC_EACH_VECTOR_BACKEND(FC_NARROW_KERNEL_ENTRY, fc_dice)};
    fc_dice_kernel *kernel = dice[fc_backend_of(rng)];
    return kernel && sides > FC_THREE_DICE && sides <= UINT16_MAX && kernel(words, sides, out);
}

int fc_shuffles(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows,
                const fc_card *cards, int count, int top, fc_card *out) {
    if (!fc_backend_supported(backend) || count < 0 || count > FC_MAX_CARDS)
        return FC_BAD_ARGUMENT;
    if (top < 0 || top > count)
        return FC_BAD_INDEX;
    if (top > 0)
        BACKENDS[backend].shuffles(rng, row, rows, cards, count, top, out);
    return FC_OK;
}

int fc_check_deal(fc_hand deck, const uint8_t *sizes, int hands) {
    if (hands < 0 || hands > FC_MAX_HANDS)
        return FC_BAD_ARGUMENT;
    int wanted = 0;
    for (int h = 0; h < hands; h++)
        wanted += sizes[h];
    return wanted > fc_hand_count(deck) ? FC_BAD_INDEX : FC_OK;
}

int fc_deals(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
             const uint8_t *sizes, int hands, fc_hand *out) {
    if (!fc_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    int status = fc_check_deal(deck, sizes, hands);
    if (status < 0)
        return status;
    if (hands > FC_MAX_HANDS_IN_WIDE_VECTORS && backend != FC_PORTABLE)
        backend = FC_NARROWEST_VECTORS;
    if (hands > 0)
        BACKENDS[backend].deals(rng, row, rows, deck, sizes, hands, out);
    return FC_OK;
}
