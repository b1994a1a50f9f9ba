/* The rules of decks and shoes: resetting, cutting, putting back and recycling. */
#include "cardlist.h"
#include "../bits.h"

#include <string.h>

/* A shoe's record ------------------------------------------------------------------------------ */

/* Closes up the gaps among `count` cards, and returns how many cards there are. */
static int close_gaps(fc_card *cards, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (cards[i] != GAP)
            cards[kept++] = cards[i];
    return kept;
}

static int read_part(const py_list *self, int part, fc_card *out, int room) {
    const fc_list *from = part == PY_PART_BUILT ? &self->built : &self->tray;
    int burned = fc_min(self->recipe.burn, self->tray.length);
    int start = part == PY_PART_DEALT ? burned : 0;
    int count = (part == PY_PART_BURNED ? burned : from->length) - start;
    if (count > room)
        return FC_FULL;
    fc_read_places(from->cards, (fc_places){start, 1, count}, out);
    return part == PY_PART_BURNED ? close_gaps(out, count) : count;
}

/* Writes the codes of one part, and returns how many; or FC_FULL if there are more than `room`. */
int py_list_read_part(py_list *self, int part, int room, char *out) {
    RETURN_LOCKED(int, read_part(self, part, (fc_card *)out, room));
}

static int record_late(py_list *self, fc_card card) {
    if (!grow(self, &self->tray, self->tray.length + 1))
        return PY_NO_MEMORY;
    return fc_list_append(&self->tray, card);
}

/* Records a card as dealt, unless the shoe has been refilled since it left. */
int py_list_record(py_list *self, int card, uint32_t refills) {
    RETURN_LOCKED(int, self->refills == refills ? record_late(self, (fc_card)card) : FC_OK);
}

/* Resetting ------------------------------------------------------------------------------------ */

static int set_recipe(py_list *self, const char *cards, int count, py_recipe recipe) {
    if (!grow(self, &self->built, count) || !grow(self, &self->tray, recipe.burn))
        return PY_NO_MEMORY;
    self->recipe = recipe;
    /* Each reset checks these codes, as it copies them. */
    if (count > 0)
        memcpy(self->built.cards, cards, (size_t)count);
    self->built.length = count;
    return FC_OK;
}

int py_list_set_recipe(py_list *self, const char *cards, int count, py_recipe recipe) {
    RETURN_LOCKED(int, set_recipe(self, cards, count, recipe));
}

py_recipe py_list_recipe(py_list *self) { RETURN_LOCKED(py_recipe, self->recipe); }

bool py_list_cut_card_reached(py_list *self) {
    RETURN_LOCKED(bool, self->list.length <= self->recipe.behind_cut);
}

/* Puts back all the cards as built, shuffled unless `rng` is NULL. None is burned. */
static int refill(py_list *self, py_rng *rng) {
    const char *cards = (const char *)self->built.cards;
    int count = self->built.length;
    int status = rng ? fill_shuffled(self, cards, count, rng) : overwrite(self, cards, count);
    if (status < 0)
        return status;
    self->refills++;
    for (self->tray.length = 0; self->tray.length < self->recipe.burn; self->tray.length++)
        self->tray.cards[self->tray.length] = GAP;
    return FC_OK;
}

int py_list_refill(py_list *self, py_rng *rng) { RETURN_LOCKED(int, refill(self, rng)); }

static int reset(py_list *self, py_rng *rng) {
    int status = refill(self, self->recipe.shuffled ? rng : NULL);
    return status < 0 ? status : fc_list_deal(&self->list, self->recipe.burn, self->tray.cards);
}

int py_list_reset(py_list *self, py_rng *rng) { RETURN_LOCKED(int, reset(self, rng)); }

/* These two are the busiest calls, and cffi takes time over each argument of the general ones. */
int py_list_draw(py_list *self) { return py_list_pop(self, -1); }

int py_list_deal(py_list *self, int count, char *out) {
    return py_list_take(self, FC_TOP(count), out);
}

/* Cutting a deck, and putting cards back in it ------------------------------------------------- */

/* Clears the flags that a change of cards outdates, or refuses if the list is read-only. */
static int begin_change(fc_list *list) { return fc_list_truncate(list, list->length); }

static void reverse_between(fc_list *list, int start, int end) {
    fc_list part = {.cards = list->cards + start, .length = end - start};
    fc_list_reverse(&part);
}

/* Moves the top `count` cards to the bottom, in the same order. */
static void move_to_bottom(fc_list *list, int count) {
    if (count == 0 || count == list->length)
        return;
    reverse_between(list, 0, list->length);
    reverse_between(list, 0, count);
    reverse_between(list, count, list->length);
}

static int cut(fc_list *list, int count) {
    if (list->flags & FC_IS_READ_ONLY)
        return FC_READ_ONLY;
    if (count > list->length)
        return FC_BAD_INDEX;
    move_to_bottom(list, count);
    return begin_change(list);
}

int py_list_cut(py_list *self, int count) { RETURN_LOCKED(int, cut(&self->list, count)); }

static int cut_at_random(fc_list *list, py_rng *rng) {
    if (list->flags & FC_IS_READ_ONLY)
        return FC_READ_ONLY;
    if (list->length < 2)
        return FC_BAD_INDEX;
    return cut(list, 1 + (int)py_rng_below(rng, (uint64_t)list->length - 1));
}

int py_list_cut_at_random(py_list *self, py_rng *rng) {
    RETURN_LOCKED(int, cut_at_random(&self->list, rng));
}

/* Takes the latest copy of each card off a shoe's record, if there is one. */
static void strike_from_record(py_list *self, const fc_card *cards, int count) {
    fc_list *tray = &self->tray;
    if (tray->length == 0)
        return;
    int copies[GAP + 1] = {0};
    for (int i = 0; i < count; i++)
        copies[cards[i]]++;
    int at = tray->length;
    while (at > 0 && count > 0) {
        fc_card *place = &tray->cards[--at];
        if (copies[*place] > 0) {
            copies[*place]--;
            count--;
            *place = GAP;
        }
    }
    /* The gaps among the burned cards stay. */
    int start = at > self->recipe.burn ? at : fc_min(self->recipe.burn, tray->length);
    tray->length = start + close_gaps(tray->cards + start, tray->length - start);
}

/* Adds cards to the top, the last of them uppermost. */
static int take_back(py_list *self, const fc_card *cards, int count) {
    int status = WITH_ROOM(self->list.length + count, fc_list_extend(&self->list, cards, count));
    if (status == FC_OK)
        strike_from_record(self, cards, count);
    return status;
}

static int put(py_list *self, const fc_card *cards, int count, bool on_top) {
    if (count == 1 && on_top && !self->has_tray) /* as a search does, to undo each draw */
        return WITH_ROOM(self->list.length + 1, fc_list_append(&self->list, *cards));
    int status = take_back(self, cards, count);
    if (status < 0 || count == 0)
        return status;
    reverse_between(&self->list, self->list.length - count, self->list.length);
    if (!on_top)
        move_to_bottom(&self->list, count);
    return FC_OK;
}

/* The cards are given top first. */
int py_list_put(py_list *self, const char *cards, int count, bool on_top) {
    RETURN_LOCKED(int, put(self, (const fc_card *)cards, count, on_top));
}

/* Moves the first `count` cards of another list to the bottom of this one. */
static int move_under(py_list *self, py_list *from, int count) {
    int status = tray_room(from, count);
    if (status == FC_OK)
        status = take_back(self, from->list.cards, count);
    if (status < 0)
        return status;
    move_to_bottom(&self->list, count);
    return take(from, (fc_places){0, 1, count}, NULL);
}

static int recycle(py_list *self, py_list *discards, int keep, py_rng *rng) {
    if ((self->list.flags | discards->list.flags) & FC_IS_READ_ONLY)
        return FC_READ_ONLY;
    int count = discards->list.length - fc_min(keep, discards->list.length);
    int status = discards == self ? begin_change(&self->list) : move_under(self, discards, count);
    if (status < 0)
        return status;
    py_shuffle(rng, self->list.cards, count);
    return FC_OK;
}

/* Shuffles all but the last `keep` of the discards, and moves them to the bottom of this list. */
int py_list_recycle(py_list *self, py_list *discards, int keep, py_rng *rng) {
    lock_both(self, discards);
    int status = recycle(self, discards, keep, rng);
    unlock_both(self, discards);
    return status;
}
