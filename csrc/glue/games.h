/* What Python calls for the games. Like core.h, cffi reads this as it stands. */

uint64_t fc_combos_get(uint64_t cards, int k, uint64_t index);
uint64_t fc_combos_index(uint64_t cards, uint64_t subset);
int py_poker_value(uint64_t hand);

/* These let go of the GIL, and take no lock. */
void py_combos_fill(uint64_t cards, int k, uint64_t index, size_t count, uint64_t *out);
int py_dealer_rows(int backend, const fc_plan *plan, const fc_rng *rows, fc_progress *progress,
                   size_t stop, uint64_t *out);
bool py_poker_values(int backend, const uint64_t *hands, size_t count, int32_t *values);
void py_poker_enumerate(int backend, const fc_table *table, const uint64_t *holes,
                        const int64_t *weights, size_t matchups, int64_t *shares);
int64_t py_poker_sample(int backend, const fc_table *table, const uint64_t *holes,
                        const uint32_t *sizes, const fc_rng *rows, int64_t start, int64_t stop,
                        int64_t *shares);
