/* Tries candidates for many rows at once, until each row has one that passes. */

/* A call returns after about this much work, so that Ctrl-C is answered. A unit is one step or
 * instruction on one batch. */
enum { WORK_BEFORE_PAUSE = 1 << 16, WORK_OF_A_PLAIN_DEAL = 32 };

/* Rows that share their upper 32 bits share their keys. A candidate's row under those keys has the
 * lower 32 bits, and then its own number. */
FC_INLINE uint64_t upper_bits_of(const fc_rng *rng, size_t row) { return (rng->row + row) >> 32; }

static void make_keys(const fc_graph *graph, const fc_rng *rng, uint64_t upper_bits, batch *b) {
    for (int number = 0; number <= graph->team_count; number++) {
        uint32_t block[FC_BLOCK_WORDS];
        fc_rng_block(rng, (uint32_t)number, FC_CANDIDATE_KEYS, upper_bits, block);
        memcpy(b->keys[number], block, sizeof b->keys[number]);
    }
}

static void add_rows(const fc_rng *rng, fc_search *search) {
    size_t row = search->next_row;
    int count = search->waiting_count;
    uint64_t upper_bits = upper_bits_of(rng, count ? search->waiting[0].row : row);
    for (; count < FC_DEAL_BATCH && row < search->stop && upper_bits_of(rng, row) == upper_bits;
         row++)
        search->waiting[count++] = (fc_waiting){.row = row};
    search->next_row = row;
    search->waiting_count = count;
}

/* How many candidates each row gets in this batch. More would be wasted when an early one passes.
 * The oldest rows get the whole batch once they have tried many, so that a hopeless search ends. */
static int series_length(const fc_search *search) {
    uint64_t tried = search->waiting[0].tried;
    if (tried >= 32 * FC_DEAL_BATCH)
        return FC_DEAL_BATCH;
    int length = 1;
    while (32 * length <= (int)tried && length < FC_DEAL_BATCH)
        length *= 2;
    int spare_lanes = fc_min(FC_DEAL_BATCH, 4 * (int)tried + 8) / search->waiting_count;
    return fc_max(length, spare_lanes);
}

typedef enum { FAILS, PASSES, VOID, TOO_CLOSE } verdict;

static void judge(const fc_program *test, int seats, batch *b, int count, fc_register *registers,
                  uint8_t verdicts[FC_DEAL_BATCH]) {
    uint16_t starts[FC_DEAL_BATCH];
    list_starts(starts, seats);
    int passed = run_program(test, b->deals, starts, count, registers, NULL, 0);
    memset(verdicts, FAILS, FC_DEAL_BATCH);
    uint32_t reciprocal = 65536 / (uint32_t)seats + 1; /* exact for multiples of `seats` */
    for (int i = 0; i < passed; i++)
        verdicts[starts[i] * reciprocal >> 16] = PASSES;
    for (int i = 0; i < FC_DEAL_BATCH; i++)
        verdicts[i] = b->is_too_close[i] ? TOO_CLOSE : b->is_void[i] ? VOID : verdicts[i];
}

/* Counts a row's candidates up to the first that passes or is too close, and returns its place, or
 * else `length`. */
FC_INLINE int count_failures(fc_waiting *row, const uint8_t *verdicts, int length) {
    int place = 0;
    for (; place < length && (verdicts[place] == FAILS || verdicts[place] == VOID); place++)
        row->tried += verdicts[place] == FAILS;
    row->made += (uint64_t)place;
    return place;
}

enum fc_outcome KERNEL(fc_search_rows)(const fc_graph *graph, const fc_program *test,
                                       const fc_rng *rng, fc_search *search, batch *b,
                                       fc_register *registers, fc_hand *out, int64_t *attempts) {
    fc_record_kernel(BACKEND_NAME);
    size_t seats = (size_t)graph->seats;
    uint64_t keyed_for = UINT64_MAX;
    b->rng = *rng;
    for (int work = 0; work < WORK_BEFORE_PAUSE;
         work += WORK_OF_A_PLAIN_DEAL + graph->step_count + test->count) {
        add_rows(rng, search);
        fc_waiting *waiting = search->waiting;
        if (search->waiting_count == 0)
            return FC_DEALT;
        if (waiting[0].tried >= search->budget)
            return FC_OVER_BUDGET;
        if (upper_bits_of(rng, waiting[0].row) != keyed_for)
            make_keys(graph, rng, keyed_for = upper_bits_of(rng, waiting[0].row), b);

        int length = series_length(search), exact_lane = -1;
        int series = fc_min(search->waiting_count, FC_DEAL_BATCH / length);
        for (int s = 0; s < series; s++)
            b->firsts[s] = ((rng->row + waiting[s].row) << 32) + waiting[s].made;
        for (int s = 0; s < series && search->has_exact_takes; s++)
            if (waiting[s].row == search->too_close.row &&
                waiting[s].made == search->too_close.made)
                exact_lane = s * length;
        search->has_exact_takes = false;
        make_candidates(graph, b, series, length, exact_lane, search->exact_takes);
        uint8_t verdicts[FC_DEAL_BATCH];
        judge(test, graph->seats, b, series * length, registers, verdicts);

        bool needs_exact_takes = false;
        int kept = 0;
        for (int s = 0; s < series; s++) {
            fc_waiting row = waiting[s];
            int place = count_failures(&row, verdicts + s * length, length);
            size_t lane = (size_t)(s * length + place);
            if (place < length && verdicts[lane] == PASSES && row.tried < search->budget) {
                for (size_t seat = 0; seat < seats; seat++)
                    out[row.row * seats + seat] = b->deals[lane * seats + seat];
                if (attempts)
                    attempts[row.row] = (int64_t)row.tried + 1;
                continue;
            }
            if (place < length && verdicts[lane] == TOO_CLOSE && !needs_exact_takes) {
                search->too_close = row;
                needs_exact_takes = true;
            }
            waiting[kept++] = row;
        }
        int unserved = search->waiting_count - series;
        memmove(waiting + kept, waiting + series, (size_t)unserved * sizeof *waiting);
        search->waiting_count = kept + unserved;
        if (needs_exact_takes)
            return FC_TOO_CLOSE;
    }
    return FC_PAUSED;
}
