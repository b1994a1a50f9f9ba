/* Card lists for Python: the core's, plus a lock, growth and a shoe's tray. */
#include "cardlist.h"
#include "../bits.h"

#include <stdlib.h>
#include <string.h>

/* Storage -------------------------------------------------------------------------------------- */

static void free_storage(py_list *self, fc_card *cards) {
    if (cards && cards != self->small)
        free(cards);
}

void py_list_release(py_list *self) {
    free_storage(self, self->list.cards);
    free_storage(self, self->tray.cards);
    free_storage(self, self->built.cards);
}

bool grow(py_list *self, fc_list *part, int length) {
    if (length <= part->capacity || part->capacity == FC_MAX_CARDS)
        return true;
    int capacity = fc_min(length + length / 2 + 8, FC_MAX_CARDS);
    /* Not realloc: were another thread to fork now, the child's list must not point to freed
     * memory. */
    fc_card *cards = malloc((size_t)capacity), *old = part->cards;
    if (!cards)
        return false;
    fc_read_places(old, all_of(part), cards);
    part->cards = cards;
    part->capacity = capacity;
    free_storage(self, old);
    return true;
}

int tray_room(py_list *self, int count) {
    if (!self->has_tray || count > self->list.length)
        return FC_OK;
    int length = self->tray.length + count;
    return length > FC_MAX_CARDS ? FC_FULL : grow(self, &self->tray, length) ? FC_OK : PY_NO_MEMORY;
}

/* Making a list -------------------------------------------------------------------------------- */

/* Gives a zeroed list room for `length` cards. The capacity may be PY_GROWS. */
static bool start_list(py_list *self, int capacity, int length) {
    self->grows = capacity == PY_GROWS;
    self->list.cards = self->small;
    self->list.capacity = sizeof self->small;
    if (!grow(self, &self->list, self->grows ? length : capacity))
        return false;
    if (!self->grows)
        self->list.capacity = capacity;
    return true;
}

/* Adds some of the cards of another list, for which there is room. */
static void add(fc_list *part, const fc_list *from, fc_places at) {
    if (at.count > 0)
        part->length += fc_read_places(from->cards, at, part->cards + part->length);
}

/* Gives `self` all that `fresh` holds, and frees what it held before. This takes the lock. */
static void replace_contents(py_list *self, const py_list *fresh) {
    lock(&self->lock);
    fc_card *old[] = {self->list.cards, self->tray.cards, self->built.cards};
    size_t after_lock = offsetof(py_list, grows);
    memcpy((char *)self + after_lock, (const char *)fresh + after_lock, sizeof *self - after_lock);
    if (fresh->list.cards == fresh->small)
        self->list.cards = self->small;
    unlock(&self->lock);
    for (size_t part = 0; part < sizeof old / sizeof *old; part++)
        free_storage(self, old[part]);
}

/* Makes the list new, with these cards. `flags` may say that it is unique or read-only. */
int py_list_init(py_list *self, int capacity, bool has_tray, int flags, const char *cards,
                 int count) {
    py_list fresh = {.has_tray = has_tray, .list.flags = flags & FC_IS_UNIQUE};
    int status =
        start_list(&fresh, capacity, count) ? overwrite(&fresh, cards, count) : PY_NO_MEMORY;
    fresh.list.flags = (uint32_t)flags;
    if (status == FC_OK)
        replace_contents(self, &fresh);
    else
        py_list_release(&fresh);
    return status;
}

static int copy(const py_list *self, py_list *target) {
    /* A reset needs the tray to have room for the burned cards. */
    if (!start_list(target, self->grows ? PY_GROWS : self->list.capacity, self->list.length) ||
        !grow(target, &target->built, self->built.length) ||
        !grow(target, &target->tray, fc_max(self->tray.length, self->recipe.burn)))
        return PY_NO_MEMORY;
    add(&target->list, &self->list, all_of(&self->list));
    add(&target->built, &self->built, all_of(&self->built));
    add(&target->tray, &self->tray, all_of(&self->tray));
    target->list.flags = self->list.flags;
    target->list.persistent = self->list.persistent;
    target->list.ephemeral = self->list.ephemeral;
    target->has_tray = self->has_tray;
    target->recipe = self->recipe;
    return FC_OK;
}

int py_list_copy(py_list *self, py_list *target) { RETURN_LOCKED(int, copy(self, target)); }

/* Copies the list. `state` gets the generator's position at the same moment. */
int py_list_snapshot(py_list *self, py_list *target, py_rng *generator, fc_rng *state) {
    RETURN_LOCKED(int, (py_rng_reserve(generator, 0, state), copy(self, target)));
}

static int copy_slice(const py_list *self, fc_slice slice, py_list *target) {
    fc_places at = fc_places_of(slice, self->list.length);
    if (!start_list(target, PY_GROWS, at.count))
        return PY_NO_MEMORY;
    add(&target->list, &self->list, at);
    target->list.flags = self->list.flags & FC_IS_UNIQUE;
    return FC_OK;
}

/* The slice of a unique list is unique too. */
int py_list_slice(py_list *self, fc_slice slice, py_list *target) {
    RETURN_LOCKED(int, copy_slice(self, slice, target));
}

/* Gives `target` the cards of `a` and then `b`, from one moment. */
int py_list_join(py_list *a, py_list *b, py_list *target) {
    lock_both(a, b);
    int length = a->list.length + b->list.length;
    int status = !start_list(target, PY_GROWS, length) ? PY_NO_MEMORY
                 : length > FC_MAX_CARDS               ? FC_FULL
                                                       : FC_OK;
    if (status == FC_OK) {
        add(&target->list, &a->list, all_of(&a->list));
        add(&target->list, &b->list, all_of(&b->list));
    }
    unlock_both(a, b);
    return status;
}

/* Flags ---------------------------------------------------------------------------------------- */

py_settings py_list_settings(py_list *self) {
    const fc_list *list = &self->list;
    RETURN_LOCKED(py_settings, ((py_settings){self->grows ? PY_GROWS : list->capacity, list->flags,
                                              list->persistent, list->ephemeral, self->refills}));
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

/* Slices --------------------------------------------------------------------------------------- */

static int copy_out(const fc_list *list, fc_slice slice, fc_card *out, int room) {
    if (list->length < slice.least_length)
        return FC_BAD_INDEX;
    fc_places at = fc_places_of(slice, list->length);
    return at.count > room ? FC_FULL : fc_read_places(list->cards, at, out);
}

/* Writes the codes, and returns how many; or FC_FULL if there are more than `room`. */
int py_list_read(py_list *self, fc_slice slice, int room, char *out) {
    RETURN_LOCKED(int, copy_out(&self->list, slice, (fc_card *)out, room));
}

static int check_to_change(const fc_list *list, fc_slice slice) {
    if (list->flags & FC_IS_READ_ONLY)
        return FC_READ_ONLY;
    return list->length < slice.least_length ? FC_BAD_INDEX : FC_OK;
}

static int replace(py_list *self, fc_slice slice, const char *cards, int count) {
    fc_list *list = &self->list;
    fc_places at = fc_places_of(slice, list->length);
    int status = check_to_change(list, slice), length = list->length - at.count + count;
    return status < 0
               ? status
               : WITH_ROOM(length, fc_list_replace_places(list, at, (const fc_card *)cards, count));
}

int overwrite(py_list *self, const char *cards, int count) {
    return replace(self, FC_WHOLE, cards, count);
}

/* A shoe does not record the cards that are replaced. */
int py_list_replace(py_list *self, fc_slice slice, const char *cards, int count) {
    RETURN_LOCKED(int, replace(self, slice, cards, count));
}

int take(py_list *self, fc_places at, fc_card *out) {
    int status = tray_room(self, at.count);
    if (status < 0)
        return status;
    at = fc_from_the_top(at);
    if (self->has_tray)
        add(&self->tray, &self->list, at);
    if (out)
        fc_read_places(self->list.cards, at, out);
    fc_list_remove_places(&self->list, at);
    return at.count;
}

static int take_slice(py_list *self, fc_slice slice, fc_card *out) {
    int status = check_to_change(&self->list, slice);
    return status < 0 ? status : take(self, fc_places_of(slice, self->list.length), out);
}

/* Returns how many cards it took. `out` gets them top first, unless it is NULL. */
int py_list_take(py_list *self, fc_slice slice, char *out) {
    RETURN_LOCKED(int, take_slice(self, slice, (fc_card *)out));
}

int py_list_find(py_list *self, fc_slice slice, int card) {
    const fc_list *list = &self->list;
    RETURN_LOCKED(int, fc_list_find(list, fc_places_of(slice, list->length), (fc_card)card));
}

static bool holds(const fc_list *list, const char *cards, int count) {
    return list->length == count && (count == 0 || memcmp(list->cards, cards, (size_t)count) == 0);
}

/* Overwrites only if the list still holds `old`, so that an edit made in Python is one step. */
int py_list_exchange(py_list *self, const char *old, int old_count, const char *cards, int count) {
    RETURN_LOCKED(int,
                  holds(&self->list, old, old_count) ? overwrite(self, cards, count) : PY_CHANGED);
}

/* The whole list ------------------------------------------------------------------------------- */

int py_list_length(py_list *self) { RETURN_LOCKED(int, self->list.length); }

int py_list_count(py_list *self, int card) {
    RETURN_LOCKED(int, fc_list_count(&self->list, (fc_card)card));
}

bool py_list_equal(py_list *a, py_list *b) {
    lock_both(a, b);
    bool equal = fc_list_equal(&a->list, &b->list);
    unlock_both(a, b);
    return equal;
}

uint32_t py_list_hash(py_list *self) { RETURN_LOCKED(uint32_t, fc_list_hash(&self->list)); }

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

static int sort(fc_list *list, bool downwards) {
    int status = fc_list_sort(list);
    return status == FC_OK && downwards ? fc_list_reverse(list) : status;
}

int py_list_sort(py_list *self, bool downwards) {
    RETURN_LOCKED(int, sort(&self->list, downwards));
}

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

/* One card at a time --------------------------------------------------------------------------- */
/* A game makes these calls for every card, so they do without the work of a slice. */

int py_list_get(py_list *self, int index) { RETURN_LOCKED(int, fc_list_get(&self->list, index)); }

int py_list_set(py_list *self, int index, int card) {
    RETURN_LOCKED(int, fc_list_replace(&self->list, index, (fc_card)card));
}

int py_list_append(py_list *self, int card) {
    RETURN_LOCKED(int,
                  WITH_ROOM(self->list.length + 1, fc_list_append(&self->list, (fc_card)card)));
}

static int record(py_list *self, int card) {
    if (self->has_tray && card >= 0)
        fc_list_append_unchecked(&self->tray, (fc_card)card);
    return card;
}

static int pop(py_list *self, int index) {
    int status = tray_room(self, 1);
    return status < 0 ? status : record(self, fc_list_pop(&self->list, index));
}

int py_list_pop(py_list *self, int index) { RETURN_LOCKED(int, pop(self, index)); }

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

static int remove_first(py_list *self, fc_card card) {
    int at = self->list.flags & FC_IS_READ_ONLY ? FC_READ_ONLY : fc_list_index(&self->list, card);
    return at < 0 ? at : fc_min(pop(self, at), FC_OK);
}

int py_list_remove(py_list *self, int card) {
    RETURN_LOCKED(int, remove_first(self, (fc_card)card));
}
