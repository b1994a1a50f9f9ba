/* Card lists for Python: the core's, plus a lock, growth and a shoe's tray. */
#include "cardlist.h"
#include "../bits.h"

#include <stdlib.h>
#include <string.h>

static int read_cards(const fc_list *list, int start, int end, fc_card *out) {
    if (end > start)
        memcpy(out, list->cards + start, (size_t)(end - start));
    return end - start;
}

bool grow(fc_list *list, int length) {
    if (length <= list->capacity || list->capacity == FC_MAX_CARDS)
        return true;
    int capacity = fc_min(length + length / 2 + 8, FC_MAX_CARDS);
    /* Not realloc: were another thread to fork now, the child's list must not point to freed
     * memory. */
    fc_card *cards = malloc((size_t)capacity), *old = list->cards;
    if (!cards)
        return false;
    read_cards(list, 0, list->length, cards);
    list->cards = cards;
    list->capacity = capacity;
    free(old);
    return true;
}

int tray_room(py_list *self, int count) {
    if (!self->has_tray || count > self->list.length)
        return FC_OK;
    int length = self->tray.length + count;
    return length > FC_MAX_CARDS ? FC_FULL : grow(&self->tray, length) ? FC_OK : PY_NO_MEMORY;
}

static int record(py_list *self, int card) {
    if (self->has_tray && card >= 0)
        fc_list_append_unchecked(&self->tray, (fc_card)card);
    return card;
}

void record_from_top(py_list *self, const fc_card *cards, int count) {
    for (int i = count - 1; i >= 0; i--)
        record(self, cards[i]);
}

void py_list_release(py_list *self) {
    free(self->list.cards);
    free(self->tray.cards);
    free(self->built.cards);
}

/* Gives `self` all that `fresh` holds, and frees what it held before. Its lock stays. */
static void replace_contents(py_list *self, const py_list *fresh) {
    lock(&self->lock);
    py_list old = {.list = self->list, .tray = self->tray, .built = self->built};
    self->grows = fresh->grows;
    self->has_tray = fresh->has_tray;
    self->list = fresh->list;
    self->tray = fresh->tray;
    self->built = fresh->built;
    self->recipe = fresh->recipe;
    unlock(&self->lock);
    if (old.list.cards || old.tray.cards || old.built.cards)
        py_list_release(&old);
}

/* Makes the list empty and new. The capacity may be PY_GROWS. */
int py_list_init(py_list *self, int capacity, bool has_tray) {
    py_list fresh = {.grows = capacity == PY_GROWS, .has_tray = has_tray};
    if (!grow(&fresh.list, capacity))
        return PY_NO_MEMORY;
    if (!fresh.grows)
        fresh.list.capacity = capacity;
    replace_contents(self, &fresh);
    return FC_OK;
}

static bool duplicate(const fc_list *from, fc_list *to) {
    *to = *from;
    to->cards = from->capacity ? malloc((size_t)from->capacity) : NULL;
    if (to->cards)
        read_cards(from, 0, from->length, to->cards);
    return to->cards || !from->capacity;
}

/* Makes `target` a copy that shares no memory with `self`. If there is a generator, then `state`
 * gets its position at the same moment, as from py_rng_reserve. */
int py_list_snapshot(py_list *self, py_list *target, py_rng *generator, fc_rng *state) {
    lock(&self->lock);
    if (generator)
        py_rng_reserve(generator, 0, state);
    py_list fresh = {.grows = self->grows, .has_tray = self->has_tray, .recipe = self->recipe};
    bool copied = duplicate(&self->list, &fresh.list) && duplicate(&self->tray, &fresh.tray) &&
                  duplicate(&self->built, &fresh.built);
    unlock(&self->lock);
    if (!copied) {
        py_list_release(&fresh);
        return PY_NO_MEMORY;
    }
    replace_contents(target, &fresh);
    return FC_OK;
}

int py_list_copy(py_list *self, py_list *target) {
    return py_list_snapshot(self, target, NULL, NULL);
}

int py_list_length(py_list *self) { RETURN_LOCKED(int, self->list.length); }

int py_list_capacity(py_list *self) {
    RETURN_LOCKED(int, self->grows ? PY_GROWS : self->list.capacity);
}

int py_list_flags(py_list *self) { RETURN_LOCKED(int, self->list.flags); }

uint32_t py_list_user_flags(py_list *self, bool ephemeral) {
    RETURN_LOCKED(uint32_t, ephemeral ? self->list.ephemeral : self->list.persistent);
}

void py_list_set_read_only(py_list *self, bool on) {
    lock(&self->lock);
    fc_list_set_read_only(&self->list, on);
    unlock(&self->lock);
}

int py_list_set_unique(py_list *self, bool on) {
    RETURN_LOCKED(int, fc_list_set_unique(&self->list, on));
}

int py_list_set_flag(py_list *self, uint32_t mask, bool ephemeral, bool on) {
    RETURN_LOCKED(int, fc_list_set_flag(&self->list, mask, ephemeral, on));
}

int close_gaps(fc_card *cards, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (cards[i] != GAP)
            cards[kept++] = cards[i];
    return kept;
}

static int read_part(const py_list *self, int part, fc_card *out, int room) {
    const fc_list *from = part == PY_PART_CARDS   ? &self->list
                          : part == PY_PART_BUILT ? &self->built
                                                  : &self->tray;
    int burned = fc_min(self->recipe.burn, self->tray.length);
    int start = part == PY_PART_DEALT ? burned : 0;
    int end = part == PY_PART_BURNED ? burned : from->length;
    if (end - start > room)
        return FC_FULL;
    int count = read_cards(from, start, end, out);
    return part == PY_PART_BURNED ? close_gaps(out, count) : count;
}

/* Writes the codes of one part, and returns how many; or FC_FULL if there are more than `room`. */
int py_list_read(py_list *self, int part, char *out, int room) {
    RETURN_LOCKED(int, read_part(self, part, (fc_card *)out, room));
}

int py_list_get(py_list *self, int index) { RETURN_LOCKED(int, fc_list_get(&self->list, index)); }

int py_list_count(py_list *self, int card) {
    RETURN_LOCKED(int, fc_list_count(&self->list, (fc_card)card));
}

bool py_list_equal(py_list *a, py_list *b) {
    lock_both(a, b);
    bool equal = fc_list_equal(&a->list, &b->list);
    unlock_both(a, b);
    return equal;
}

/* Writes the codes of `a` and then `b`. Returns how many, or FC_FULL past FC_MAX_CARDS. */
int py_list_read_both(py_list *a, py_list *b, char *out) {
    lock_both(a, b);
    int count = a->list.length + b->list.length;
    if (count <= FC_MAX_CARDS) {
        read_cards(&a->list, 0, a->list.length, (fc_card *)out);
        read_cards(&b->list, 0, b->list.length, (fc_card *)out + a->list.length);
    }
    unlock_both(a, b);
    return count <= FC_MAX_CARDS ? count : FC_FULL;
}

uint32_t py_list_hash(py_list *self) { RETURN_LOCKED(uint32_t, fc_list_hash(&self->list)); }

int py_list_replace(py_list *self, int index, int card) {
    RETURN_LOCKED(int, fc_list_replace(&self->list, index, (fc_card)card));
}

static int pop(py_list *self, int index) {
    int status = tray_room(self, 1);
    return status < 0 ? status : record(self, fc_list_pop(&self->list, index));
}

int py_list_pop(py_list *self, int index) { RETURN_LOCKED(int, pop(self, index)); }
int py_list_draw(py_list *self) { return py_list_pop(self, -1); }

static int pop_random(py_list *self, py_rng *generator) {
    int status = tray_room(self, 1);
    if (status < 0)
        return status;
    int card;
    WITH_RNG(generator, card = fc_list_pop_random(&self->list, rng));
    return record(self, card);
}

int py_list_pop_random(py_list *self, py_rng *generator) {
    RETURN_LOCKED(int, pop_random(self, generator));
}

static int deal(py_list *self, int count, fc_card *out) {
    int status = tray_room(self, count);
    if (status == FC_OK)
        status = fc_list_deal(&self->list, count, out);
    if (status == FC_OK && self->has_tray)
        status = fc_list_extend(&self->tray, out, count);
    return status < 0 ? status : count;
}

int py_list_deal(py_list *self, int count, char *out) {
    RETURN_LOCKED(int, deal(self, count, (fc_card *)out));
}

int py_list_append(py_list *self, int card) {
    RETURN_LOCKED(int,
                  WITH_ROOM(self->list.length + 1, fc_list_append(&self->list, (fc_card)card)));
}

int py_list_insert(py_list *self, int index, int card) {
    RETURN_LOCKED(
        int, WITH_ROOM(self->list.length + 1, fc_list_insert(&self->list, index, (fc_card)card)));
}

/* Returns how many were added; with `clip`, as many as fit. */
static int extend(fc_list *list, const char *cards, int count, bool clip) {
    if (clip)
        count = fc_min(count, list->capacity - list->length);
    int status = fc_list_extend(list, (const fc_card *)cards, count);
    return status < 0 ? status : count;
}

int py_list_extend(py_list *self, const char *cards, int count, bool clip) {
    RETURN_LOCKED(int,
                  WITH_ROOM(self->list.length + count, extend(&self->list, cards, count, clip)));
}

static int remove_first(py_list *self, fc_card card) {
    int at = self->list.flags & FC_IS_READ_ONLY ? FC_READ_ONLY : fc_list_index(&self->list, card);
    return at < 0 ? at : fc_min(pop(self, at), FC_OK);
}

int py_list_remove(py_list *self, int card) {
    RETURN_LOCKED(int, remove_first(self, (fc_card)card));
}

static int keep_first(py_list *self, int length) {
    int count = length < 0 ? 0 : self->list.length - length;
    int status = tray_room(self, count);
    if (status == FC_OK)
        status = fc_list_truncate(&self->list, length);
    if (status == FC_OK && self->has_tray && count > 0)
        record_from_top(self, self->list.cards + length, count);
    return status;
}

int py_list_truncate(py_list *self, int length) { RETURN_LOCKED(int, keep_first(self, length)); }

int copy_from(py_list *self, const char *cards, int count) {
    return WITH_ROOM(count, fc_list_copy_from(&self->list, (const fc_card *)cards, count));
}

int py_list_copy_from(py_list *self, const char *cards, int count) {
    RETURN_LOCKED(int, copy_from(self, cards, count));
}

static bool holds(const fc_list *list, const char *cards, int count) {
    return list->length == count && (count == 0 || memcmp(list->cards, cards, (size_t)count) == 0);
}

/* Overwrites only if the list still holds `old`, so that an edit made in Python is one step. */
int py_list_exchange(py_list *self, const char *old, int old_count, const char *cards, int count) {
    RETURN_LOCKED(int,
                  holds(&self->list, old, old_count) ? copy_from(self, cards, count) : PY_CHANGED);
}

static int take_out(py_list *self, const char *left, const char *taken, int count) {
    int status = tray_room(self, count);
    if (status == FC_OK)
        status = copy_from(self, left, self->list.length - count);
    for (int i = 0; status == FC_OK && i < count; i++)
        record(self, taken[i]);
    return status;
}

/* Takes out the `count` cards `taken`, leaving `left`, only if the list still holds `old`. */
int py_list_take_out(py_list *self, const char *old, int old_count, const char *left,
                     const char *taken, int count) {
    RETURN_LOCKED(int, holds(&self->list, old, old_count) ? take_out(self, left, taken, count)
                                                          : PY_CHANGED);
}

int py_list_fill(py_list *self, int count, uint64_t deck) {
    RETURN_LOCKED(int, WITH_ROOM(count, fc_list_fill(&self->list, count, deck)));
}

int fill_shuffled(py_list *self, const char *cards, int count, py_rng *generator) {
    int status;
    WITH_RNG(generator,
             status = WITH_ROOM(
                 count, fc_list_fill_shuffled(&self->list, (const fc_card *)cards, count, rng)));
    return status;
}

int py_list_fill_shuffled(py_list *self, const char *cards, int count, py_rng *generator) {
    RETURN_LOCKED(int, fill_shuffled(self, cards, count, generator));
}

int py_list_reverse(py_list *self) { RETURN_LOCKED(int, fc_list_reverse(&self->list)); }
int py_list_sort(py_list *self) { RETURN_LOCKED(int, fc_list_sort(&self->list)); }

static int shuffle(fc_list *list, py_rng *generator, fc_method method) {
    uint64_t *keys = NULL;
    if (method == FC_BY_SORT && !(keys = malloc(((size_t)list->length + 1) * sizeof *keys)))
        return PY_NO_MEMORY;
    int status;
    WITH_RNG(generator, status = fc_list_shuffle(list, rng, method, keys));
    free(keys);
    return status;
}

int py_list_shuffle(py_list *self, py_rng *generator, int method) {
    RETURN_LOCKED(int, shuffle(&self->list, generator, (fc_method)method));
}
