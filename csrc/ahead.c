/* When to work ahead, and when the work done earlier may be used. */
#include "unrolled.h"

#include "ahead.h"

typedef struct fc_ahead fc_ahead;

/* Work is done ahead only after a run of this many rows, taken in turn. So a generator that is used
 * briefly, jumps about or alternates between jobs does not pay for much that it will not use. */
enum { RUN_BEFORE_BLOCKS = 4, RUN_BEFORE_RESULTS = 32 };

/* Results are made for at most this many rows, and for deals of at most this many hands. */
enum { MAX_RESULTS = 32, MAX_HANDS_AHEAD = 4 };
_Static_assert(sizeof(fc_hand[MAX_RESULTS][MAX_HANDS_AHEAD]) <= sizeof((fc_rng *)0)->made.deals,
               "room for the deals");

enum advice { USE_STORED, MAKE_AHEAD, MAKE_ONE };

/* Records that `row` is wanted, and says how to get it. A program may write to a generator's fields
 * at any time, so what is stored is checked against the key too. */
FC_INLINE enum advice want_row(fc_ahead *ahead, const fc_rng *rng, uint64_t row, int run_needed) {
    if (row != ahead->expected_row)
        ahead->run = 0;
    ahead->expected_row = row + 1;
    if (row - ahead->first_row < ahead->rows && ahead->rounds == rng->rounds &&
        memcmp(ahead->key, rng->key, sizeof rng->key) == 0)
        return USE_STORED;
    if (ahead->run >= run_needed)
        return MAKE_AHEAD;
    ahead->run++;
    return MAKE_ONE;
}

static void mark_stored(fc_ahead *ahead, const fc_rng *rng, uint64_t first_row, int rows) {
    memcpy(ahead->key, rng->key, sizeof rng->key);
    ahead->rounds = rng->rounds;
    ahead->first_row = first_row;
    ahead->rows = (uint16_t)rows;
}

/* Blocks --------------------------------------------------------------------------------------- */

/* Gives the words of fc_rng_block(rng, 0, channel, row, out). Returns whether it made a batch. */
FC_INLINE bool first_block(const fc_rng *rng, fc_ahead *ahead, fc_batch *batch, uint32_t channel,
                           uint64_t row, uint32_t out[FC_BLOCK_WORDS]) {
    enum advice advice = want_row(ahead, rng, row, RUN_BEFORE_BLOCKS);
    if (advice == MAKE_ONE) {
        fc_rng_block(rng, 0, channel, row, out);
        return false;
    }
    if (advice == MAKE_AHEAD) {
        fc_make_batch(rng, 0, channel, row, FC_ACROSS_ROWS, batch);
        mark_stored(ahead, rng, row, FC_BATCH);
    }
    fc_block_of_batch(batch, (size_t)(row - ahead->first_row), out);
    return advice == MAKE_AHEAD;
}

uint64_t fc_take_row(fc_rng *rng, uint32_t out[FC_BLOCK_WORDS]) {
    if (first_block(rng, &rng->blocks_ahead, &rng->made.blocks, FC_ROW_WORDS, rng->row, out))
        rng->results_ahead.rows = 0; /* the blocks have taken their room */
    return rng->row++;
}

void fc_refill_buffer(fc_rng *rng) {
    first_block(rng, &rng->singles_ahead, &rng->single_blocks, FC_SINGLE_WORDS,
                rng->drawn / FC_BLOCK_WORDS, rng->buffer);
}

/* Whole shuffles and deals --------------------------------------------------------------------- */

/* These come from the narrowest vectors, which hold about as many rows as there is room for. */

/* want_row for the result of `job` on the next row. Plain code gains nothing by working ahead. */
FC_INLINE enum advice want_result(fc_rng *rng, struct fc_job job) {
    fc_ahead *ahead = &rng->results_ahead;
    if (job.cards != rng->job.cards || job.sizes != rng->job.sizes || job.hands != rng->job.hands) {
        rng->job = job;
        ahead->rows = ahead->run = 0;
    }
    enum advice advice = want_row(ahead, rng, rng->row, RUN_BEFORE_RESULTS);
    return advice == MAKE_AHEAD && fc_backend_of(rng) == FC_PORTABLE ? MAKE_ONE : advice;
}

static void mark_results_stored(fc_rng *rng, int rows) {
    mark_stored(&rng->results_ahead, rng, rng->row, rows);
    rng->blocks_ahead.rows = 0; /* the results have taken their room */
}

/* Takes the next row, and returns its place among the stored results. */
static size_t take_result(fc_rng *rng) {
    return (size_t)(rng->row++ - rng->results_ahead.first_row);
}

/* An order is a shuffle of the positions, top first. It serves for whatever cards come. */
FC_NOINLINE void make_orders(fc_rng *rng, int count) {
    fc_card positions[FC_CODES];
    for (int i = 0; i < FC_CODES; i++)
        positions[i] = (fc_card)i;
    /* The last order needs room for all FC_CODES bytes that fc_reorder reads. */
    int rows = fc_min(MAX_RESULTS, ((int)sizeof rng->made.orders - FC_CODES) / count + 1);
    fc_shuffles(FC_NARROWEST_VECTORS, rng, rng->row, (size_t)rows, positions, count, count,
                rng->made.orders);
    mark_results_stored(rng, rows);
}

bool fc_shuffle_from_ahead(fc_rng *rng, fc_card *cards, int count) {
    if (count < FC_MIN_REORDERED || count > FC_CODES)
        return false;
    enum advice advice = want_result(rng, (struct fc_job){.cards = (uint64_t)count});
    if (advice == MAKE_ONE)
        return false;
    if (advice == MAKE_AHEAD)
        make_orders(rng, count);
    const fc_card *order = rng->made.orders + take_result(rng) * (size_t)count;
    static fc_reorder_kernel *const reorder[] = FC_NARROW_KERNEL_TABLE(fc_reorder);
    reorder[fc_backend_of(rng)](cards, count, order);
    return true;
}

bool fc_deal_from_ahead(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out) {
    if (hands < 1 || hands > MAX_HANDS_AHEAD)
        return false;
    struct fc_job job = {.cards = deck, .hands = hands};
    for (int hand = 0; hand < hands; hand++)
        job.sizes = job.sizes << 8 | sizes[hand];
    enum advice advice = want_result(rng, job);
    if (advice == MAKE_ONE)
        return false;
    if (advice == MAKE_AHEAD) {
        fc_deals(FC_NARROWEST_VECTORS, rng, rng->row, MAX_RESULTS, deck, sizes, hands,
                 rng->made.deals);
        mark_results_stored(rng, MAX_RESULTS);
    }
    const fc_hand *deal = rng->made.deals + take_result(rng) * (size_t)hands;
    for (int hand = 0; hand < hands; hand++)
        out[hand] = deal[hand];
    return true;
}
