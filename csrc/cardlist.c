/* The card list. Each change is checked in full before any of it is made. */
#include "bits.h"
#include "slices.h"

#include <string.h>

static bool has_flag(const fc_list *list, enum fc_list_flag flag) { return list->flags & flag; }

static void set_bits(uint32_t *flags, uint32_t mask, bool on) {
    *flags = on ? *flags | mask : *flags & ~mask;
}

/* Clears the flags that a change of cards outdates, and passes `result` on. */
static int mark_changed(fc_list *list, int result) {
    set_bits(&list->flags, FC_IS_SORTED, false);
    list->ephemeral = 0;
    return result;
}

/* The place that `index` means, if it is below `end`. */
static int locate(const fc_list *list, int index, int end) {
    int at = index < 0 ? index + list->length : index;
    return at >= 0 && at < end ? at : FC_BAD_INDEX;
}

/* The same, for a caller that will change the list. */
static int locate_to_change(const fc_list *list, int index, int end) {
    return has_flag(list, FC_IS_READ_ONLY) ? FC_READ_ONLY : locate(list, index, end);
}

/* The set of the cards from `start` up to `end`. */
static fc_hand hand_between(const fc_list *list, int start, int end) {
    fc_hand hand = 0;
    for (int i = start; i < end; i++)
        hand |= fc_hand_of(list->cards[i]);
    return hand;
}

/* Puts `count` cards in the place of the `removed` cards at `at`. */
static int splice(fc_list *list, int at, int removed, const fc_card *cards, int count) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    if (count > list->capacity - list->length + removed)
        return FC_FULL;
    if (count < 0 || !fc_are_codes(cards, count))
        return FC_BAD_ARGUMENT;
    int end = at + removed;
    if (has_flag(list, FC_IS_UNIQUE)) {
        fc_hand added = 0;
        if (fc_hand_from_cards(cards, count, &added) < 0)
            return FC_DUPLICATE;
        fc_hand kept = hand_between(list, 0, at) | hand_between(list, end, list->length);
        if (added & kept)
            return FC_DUPLICATE;
    }
    if (end < list->length && count != removed)
        memmove(list->cards + at + count, list->cards + end, (size_t)(list->length - end));
    if (count > 0)
        memmove(list->cards + at, cards, (size_t)count);
    list->length += count - removed;
    return mark_changed(list, FC_OK);
}

int fc_list_init(fc_list *list, fc_card *storage, int capacity) {
    if (capacity < 0 || capacity > FC_MAX_CARDS)
        return FC_BAD_ARGUMENT;
    *list = (fc_list){.cards = storage, .capacity = capacity};
    return FC_OK;
}

void fc_list_set_read_only(fc_list *list, bool on) { set_bits(&list->flags, FC_IS_READ_ONLY, on); }

int fc_list_set_unique(fc_list *list, bool on) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    if (on && fc_popcount(hand_between(list, 0, list->length)) < list->length)
        return FC_DUPLICATE;
    set_bits(&list->flags, FC_IS_UNIQUE, on);
    return FC_OK;
}

int fc_list_set_flag(fc_list *list, uint32_t mask, bool ephemeral, bool on) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    set_bits(ephemeral ? &list->ephemeral : &list->persistent, mask, on);
    return FC_OK;
}

bool fc_list_has_flag(const fc_list *list, uint32_t mask, bool ephemeral) {
    return ((ephemeral ? list->ephemeral : list->persistent) & mask) == mask;
}

int fc_list_get(const fc_list *list, int index) {
    int at = locate(list, index, list->length);
    return at < 0 ? at : list->cards[at];
}

int fc_list_index(const fc_list *list, fc_card card) {
    return fc_list_find(list, fc_places_of(FC_WHOLE, list->length), card);
}

int fc_list_count(const fc_list *list, fc_card card) {
    int count = 0;
    for (int i = 0; i < list->length; i++)
        count += list->cards[i] == card;
    return count;
}

bool fc_list_equal(const fc_list *a, const fc_list *b) {
    if (a->length != b->length || has_flag(a, FC_IS_UNIQUE) != has_flag(b, FC_IS_UNIQUE))
        return false;
    if (has_flag(a, FC_IS_UNIQUE))
        return hand_between(a, 0, a->length) == hand_between(b, 0, b->length);
    return a->length == 0 || memcmp(a->cards, b->cards, (size_t)a->length) == 0;
}

/* 32-bit FNV-1a of the codes, which a unique list gives in code order. */
uint32_t fc_list_hash(const fc_list *list) {
    fc_card ordered[FC_CODES];
    const fc_card *cards = list->cards;
    int count = list->length;
    if (has_flag(list, FC_IS_UNIQUE)) {
        count = fc_hand_to_cards(hand_between(list, 0, count), ordered);
        cards = ordered;
    }
    const uint32_t fnv_offset_basis = 0x811c9dc5, fnv_prime = 0x01000193;
    uint32_t hash = fnv_offset_basis;
    for (int i = 0; i < count; i++)
        hash = (hash ^ cards[i]) * fnv_prime;
    return hash;
}

int fc_list_replace(fc_list *list, int index, fc_card card) {
    int at = locate_to_change(list, index, list->length);
    if (at < 0)
        return at;
    int old = list->cards[at];
    if (FC_UNLIKELY(has_flag(list, FC_IS_UNIQUE) || card >= FC_CODES)) {
        int status = splice(list, at, 1, &card, 1);
        return status < 0 ? status : old;
    }
    list->cards[at] = card;
    return mark_changed(list, old);
}

int fc_list_pop(fc_list *list, int index) {
    int at = locate_to_change(list, index, list->length);
    if (at < 0)
        return at;
    fc_card card = list->cards[at];
    list->length--;
    if (at < list->length)
        memmove(list->cards + at, list->cards + at + 1, (size_t)(list->length - at));
    return mark_changed(list, card);
}

int fc_list_pop_random(fc_list *list, fc_rng *rng) {
    int last = locate_to_change(list, -1, list->length);
    if (last < 0)
        return last;
    uint32_t at = fc_rng_below(rng, (uint64_t)list->length);
    list->length--;
    fc_card card = list->cards[at];
    list->cards[at] = list->cards[last];
    return mark_changed(list, card);
}

/* Games append card by card, so the usual case does without the work of a splice. */
int fc_list_append(fc_list *list, fc_card card) {
    bool restricted = list->flags & (FC_IS_READ_ONLY | FC_IS_UNIQUE);
    if (FC_UNLIKELY(restricted || list->length >= list->capacity || card >= FC_CODES))
        return fc_list_insert(list, list->length, card);
    fc_list_append_unchecked(list, card);
    return mark_changed(list, FC_OK);
}

int fc_list_insert(fc_list *list, int index, fc_card card) {
    int at = locate_to_change(list, index, list->length + 1);
    return at < 0 ? at : splice(list, at, 0, &card, 1);
}

int fc_list_extend(fc_list *list, const fc_card *cards, int count) {
    return splice(list, list->length, 0, cards, count);
}

int fc_list_remove(fc_list *list, fc_card card) {
    int at = has_flag(list, FC_IS_READ_ONLY) ? FC_READ_ONLY : fc_list_index(list, card);
    return at < 0 ? at : splice(list, at, 1, NULL, 0);
}

int fc_list_deal(fc_list *list, int count, fc_card *out) {
    int length = list->length;
    int new_length = count < 0 ? -1 : length - count; /* truncating refuses a negative length */
    int status = fc_list_truncate(list, new_length);
    if (status == FC_OK)
        for (int i = 0; i < count; i++)
            out[i] = list->cards[length - 1 - i];
    return status;
}

int fc_list_truncate(fc_list *list, int length) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    if (length < 0 || length > list->length)
        return FC_BAD_INDEX;
    list->length = length;
    return mark_changed(list, FC_OK);
}

int fc_list_clear(fc_list *list) { return fc_list_truncate(list, 0); }

int fc_list_copy_from(fc_list *list, const fc_card *cards, int count) {
    return splice(list, 0, list->length, cards, count);
}

int fc_list_fill(fc_list *list, int count, fc_hand deck) {
    fc_card pack[FC_CODES];
    int size = fc_hand_to_cards(deck, pack);
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    if (count < 0 || (count > 0 && size == 0))
        return FC_BAD_ARGUMENT;
    if (count > list->capacity)
        return FC_FULL;
    if (count > size && has_flag(list, FC_IS_UNIQUE))
        return FC_DUPLICATE;
    for (int at = 0; at < count; at += size)
        memcpy(list->cards + at, pack, (size_t)fc_min(size, count - at));
    list->length = count;
    return mark_changed(list, FC_OK);
}

int fc_list_fill_shuffled(fc_list *list, const fc_card *cards, int count, fc_rng *rng) {
    int status = fc_list_copy_from(list, cards, count);
    if (status == FC_OK)
        fc_shuffle(rng, list->cards, count);
    return status;
}

int fc_list_reverse(fc_list *list) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    for (int low = 0, high = list->length - 1; low < high; low++, high--) {
        fc_card card = list->cards[low];
        list->cards[low] = list->cards[high];
        list->cards[high] = card;
    }
    return mark_changed(list, FC_OK);
}

int fc_list_sort(fc_list *list) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    /* A counting sort, which visits only the cards that are present */
    enum { SUITS = 4 };
    int copies[FC_CODES];
    uint64_t present = 0;
    for (int i = 0; i < list->length; i++) {
        int order = SUITS * fc_rank(list->cards[i]) + fc_suit(list->cards[i]);
        copies[order] = present >> order & 1 ? copies[order] + 1 : 1;
        present |= UINT64_C(1) << order;
    }
    for (fc_card *next = list->cards; present; present = fc_without_lowest(present)) {
        int order = fc_lowest(present);
        fc_card card = fc_card_of(order / SUITS, order % SUITS);
        *next++ = card;
        for (int i = 1; i < copies[order]; i++)
            *next++ = card;
    }
    mark_changed(list, FC_OK);
    set_bits(&list->flags, FC_IS_SORTED, true);
    return FC_OK;
}

int fc_list_shuffle(fc_list *list, fc_rng *rng, fc_method method, uint64_t *keys) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    if (method == FC_FISHER_YATES)
        fc_shuffle(rng, list->cards, list->length);
    else if (method == FC_BY_DRAW)
        fc_shuffle_by_draw(rng, list->cards, list->length);
    else if (method == FC_BY_SORT && keys)
        fc_shuffle_by_sort(rng, list->cards, list->length, keys);
    else
        return FC_BAD_ARGUMENT;
    return mark_changed(list, FC_OK);
}

/* Slices --------------------------------------------------------------------------------------- */

int fc_read_places(const fc_card *cards, fc_places at, fc_card *out) {
    if (at.step == 1 && at.count > 0)
        memcpy(out, cards + at.first, (size_t)at.count);
    else
        for (int i = 0; i < at.count; i++)
            out[i] = cards[at.first + i * at.step];
    return at.count;
}

int fc_list_find(const fc_list *list, fc_places at, fc_card card) {
    const fc_card *found = at.count ? memchr(list->cards + at.first, card, (size_t)at.count) : NULL;
    return found ? (int)(found - list->cards) : FC_NOT_FOUND;
}

int fc_list_replace_places(fc_list *list, fc_places at, const fc_card *cards, int count) {
    if (at.step == 1)
        return splice(list, at.first, at.count, cards, count);
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    if (count != at.count || !fc_are_codes(cards, count))
        return FC_BAD_ARGUMENT;
    if (has_flag(list, FC_IS_UNIQUE)) {
        fc_hand added = 0, kept = hand_between(list, 0, list->length);
        for (int i = 0; i < count; i++)
            kept &= ~fc_hand_of(list->cards[at.first + i * at.step]);
        if (fc_hand_from_cards(cards, count, &added) < 0 || added & kept)
            return FC_DUPLICATE;
    }
    for (int i = 0; i < count; i++)
        list->cards[at.first + i * at.step] = cards[i];
    return mark_changed(list, FC_OK);
}

int fc_list_remove_places(fc_list *list, fc_places at) {
    if (has_flag(list, FC_IS_READ_ONLY))
        return FC_READ_ONLY;
    if (at.count == 0)
        return mark_changed(list, FC_OK);
    at = fc_from_the_top(at);
    int highest = at.first, stride = -at.step, kept = highest - stride * (at.count - 1);
    /* The cards between the places move down first, and then those above them all. */
    if (stride > 1)
        for (int from = kept; from < highest; from++)
            if ((highest - from) % stride != 0)
                list->cards[kept++] = list->cards[from];
    if (highest + 1 < list->length)
        memmove(list->cards + kept, list->cards + highest + 1,
                (size_t)(list->length - highest - 1));
    list->length -= at.count;
    return mark_changed(list, FC_OK);
}
