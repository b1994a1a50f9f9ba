/* The shortcut for one re-deal. */
#include "../../glue/shortcuts/shortcuts.h"
#include "glue.h"
#include "../redeal.h"

/* Fills `lacks`, which is zeroed, from None or from a list or tuple with an item for each hand. */
static bool read_lacks(const module_state *state, PyObject *object, int hands, fc_hand *lacks) {
    if (object == Py_None)
        return true;
    if (!is_list_or_tuple(object) || PyObject_Size(object) != hands)
        return false;
    PyObject *items = PySequence_Tuple(object); /* a copy, which no other thread can change */
    bool is_usual = items && PyTuple_Size(items) == hands;
    int hands_with_lacks = 0;
    for (int h = 0; is_usual && h < hands; h++) {
        PyObject *lack = PyTuple_GetItem(items, h);
        is_usual = lack == Py_None || read_operand(state, lack, WITH_LOW_ACE, &lacks[h]);
        hands_with_lacks += lacks[h] != 0;
    }
    Py_XDECREF(items);
    return is_usual && hands_with_lacks <= FC_MAX_HANDS_WITH_LACKS;
}

/* A CardList that holds any `size` cards, so that it can be overwritten without allocating. */
static PyObject *new_list_with_room(module_state *state, const fc_card *cards, int size) {
    PyObject *made = PyObject_CallNoArgs((PyObject *)state->cardlist);
    py_list *list = made ? read_list(state, made) : NULL;
    if (!list || py_list_replace(list, FC_WHOLE, (const char *)cards, size) < 0)
        Py_CLEAR(made);
    return made;
}

/* A tuple of Hands or CardLists, to be filled in. */
static PyObject *new_result(module_state *state, const fc_redeal_request *request, bool as_hands) {
    PyObject *result = PyTuple_New(request->hands);
    for (int h = 0; result && h < request->hands; h++) {
        PyObject *made = as_hands ? new_hand(state, 0)
                                  : new_list_with_room(state, request->cards, request->sizes[h]);
        if (made)
            PyTuple_SetItem(result, h, made);
        else
            Py_CLEAR(result);
    }
    return result;
}

static void fill_hands(const fc_redeal_request *request, const uint8_t *owners, PyObject *result) {
    fc_hand masks[FC_MAX_HANDS];
    fc_redeal_masks(request, owners, masks);
    for (int h = 0; h < request->hands; h++)
        ((hand_object *)PyTuple_GetItem(result, h))->mask = masks[h];
}

static void fill_lists(const module_state *state, const fc_redeal_request *request,
                       const uint8_t *owners, PyObject *result) {
    for (int h = 0; h < request->hands; h++) {
        char held[FC_MAX_REDEAL_CARDS];
        int size = 0;
        for (int i = 0; i < request->count; i++) {
            held[size] = (char)request->cards[i];
            size += owners[i] == h;
        }
        py_list_replace(read_list(state, PyTuple_GetItem(result, h)), FC_WHOLE, held, size);
    }
}

/* redeal(cards, sizes, lacks, rng) */
static PyObject *redeal(const shortcut *self, PyObject *const *arguments) {
    module_state *state = self->state;
    fc_card cards[FC_MAX_REDEAL_CARDS];
    char sizes[FC_MAX_HANDS];
    fc_hand lacks[FC_MAX_HANDS] = {0};
    bool as_hands = Py_TYPE(arguments[0]) == state->hand;
    py_rng *rng = read_rng(state, arguments[3]);
    if (!rng || !(as_hands || is_plain_pile(state, arguments[0])))
        return HAND_OVER;
    int count = read_cards(state, arguments[0], cards, FC_MAX_REDEAL_CARDS);
    int hands = count < 0 ? -1 : read_sizes(arguments[1], count, sizes);
    if (hands < 0 || !read_lacks(state, arguments[2], hands, lacks))
        return HAND_OVER;

    /* The result is allocated first, so that the generator stays put if memory runs out. */
    fc_redeal_request request = {cards, (const uint8_t *)sizes, lacks, count, hands};
    PyObject *result = new_result(state, &request, as_hands);
    if (!result)
        return NULL;
    uint8_t owners[FC_MAX_REDEAL_CARDS];
    if (!py_redeal(rng, (const char *)cards, count, sizes, lacks, hands, (char *)owners)) {
        Py_DECREF(result);
        return HAND_OVER;
    }
    if (as_hands)
        fill_hands(&request, owners, result);
    else
        fill_lists(state, &request, owners, result);
    return result;
}

const shortcut_entry REDEAL_SHORTCUTS[] = {{"redeal", redeal}, {NULL, NULL}};
