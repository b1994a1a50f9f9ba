/* What Python calls. The build hands this file to cffi as it stands, so it holds no directives. */

const char *py_backend_name(int backend);
bool py_backend_supported(int backend);
const char *py_take_recorded_kernel(void);

int py_rng_set(int backend, py_rng *rng, const char *key, int rounds, uint64_t row, uint64_t drawn,
               uint64_t spawned);
void py_rng_reserve(py_rng *rng, uint64_t rows, fc_rng *before);
uint32_t py_rng_below(py_rng *rng, uint64_t bound);
void py_rng_up_to(py_rng *rng, size_t words, const uint32_t *most, uint32_t *out);
void py_rng_reserve_children(py_rng *rng, uint64_t children, fc_rng *before);
void py_rng_give_back(py_rng *rng, const fc_rng *before, uint64_t rows, uint64_t children);
void py_rng_undo_draw(py_rng *rng, const fc_rng *mark);
void py_child_key(fc_rng *before, uint64_t number, uint8_t *key);
void py_after_fork(void);

/* Lists. A `target` is a new list, of which no other thread knows yet. */
int py_list_init(py_list *list, int capacity, bool has_tray, int flags, const char *cards,
                 int count);
int py_list_copy(py_list *list, py_list *target);
int py_list_snapshot(py_list *list, py_list *target, py_rng *rng, fc_rng *state);
int py_list_slice(py_list *list, fc_slice slice, py_list *target);
int py_list_join(py_list *a, py_list *b, py_list *target);

py_settings py_list_settings(py_list *list);
void py_list_set_read_only(py_list *list, bool on);
int py_list_set_unique(py_list *list, bool on);
int py_list_set_flag(py_list *list, uint32_t mask, bool ephemeral, bool on);

int py_list_read(py_list *list, fc_slice slice, int room, char *out);
int py_list_replace(py_list *list, fc_slice slice, const char *cards, int count);
int py_list_take(py_list *list, fc_slice slice, char *out);
int py_list_find(py_list *list, fc_slice slice, int card);
int py_list_exchange(py_list *list, const char *old, int old_count, const char *cards, int count);

int py_list_length(py_list *list);
int py_list_count(py_list *list, int card);
bool py_list_equal(py_list *a, py_list *b);
uint32_t py_list_hash(py_list *list);

int py_list_get(py_list *list, int index);
int py_list_set(py_list *list, int index, int card);
int py_list_append(py_list *list, int card);
int py_list_pop(py_list *list, int index);
int py_list_pop_random(py_list *list, py_rng *rng);
int py_list_remove(py_list *list, int card);

int py_list_fill(py_list *list, int count, uint64_t deck);
int py_list_fill_shuffled(py_list *list, const char *cards, int count, py_rng *rng);
int py_list_reverse(py_list *list);
int py_list_sort(py_list *list, bool downwards);
int py_list_shuffle(py_list *list, py_rng *rng, int method);

/* Decks and shoes */
int py_list_set_recipe(py_list *list, const char *cards, int count, py_recipe recipe);
py_recipe py_list_recipe(py_list *list);
int py_list_read_part(py_list *list, int part, int room, char *out);
bool py_list_cut_card_reached(py_list *list);
int py_list_draw(py_list *list);
int py_list_deal(py_list *list, int count, char *out);
int py_list_reset(py_list *list, py_rng *rng);
int py_list_refill(py_list *list, py_rng *rng);
int py_list_record(py_list *list, int card, uint32_t refills);
int py_list_cut(py_list *list, int count);
int py_list_cut_at_random(py_list *list, py_rng *rng);
int py_list_put(py_list *list, const char *cards, int count, bool on_top);
int py_list_recycle(py_list *list, py_list *discards, int keep, py_rng *rng);

int fc_hand_get(uint64_t hand, int index);
int py_hand_to_cards(uint64_t hand, char *out);
int py_deal(py_rng *rng, uint64_t deck, const char *sizes, int hands, uint64_t *out);
uint64_t py_random_subset(py_rng *rng, uint64_t hand);

/* These take no lock. `reserved` is what py_rng_reserve wrote. */
void py_shuffle_indices(const fc_rng *reserved, uint32_t *out, uint32_t count);
void py_permutations(const fc_rng *reserved, size_t start, size_t stop, uint32_t size, uint32_t top,
                     uint32_t *pile, uint16_t *out);
int py_shuffles(int backend, const fc_rng *reserved, size_t start, size_t stop, const char *cards,
                int count, int top, uint8_t *out);
int py_deals(int backend, const fc_rng *reserved, size_t start, size_t stop, uint64_t deck,
             const char *sizes, int hands, uint64_t *out);
size_t py_hands_to_cards(const uint64_t *hands, size_t rows, int least, int width, uint8_t *out);
size_t py_hands_from_cards(const uint8_t *cards, size_t rows, int width, int pad, uint64_t *out);
