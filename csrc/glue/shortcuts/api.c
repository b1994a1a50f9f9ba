/* The table of functions for other extensions. Their callers are not the wrapper, so each checks
 * its own arguments. */
#include "shortcuts.h"
#include "../../poker/glue/glue.h"
#include "../../../src/fastcards/include/fastcards_api.h"

static fastcards_rng *rng_of(PyObject *object) {
    py_rng *rng = generator_of(object);
    if (!rng)
        PyErr_Format(PyExc_TypeError, "rng must be an initialized fastcards.Rng, not %R",
                     Py_TYPE(object));
    return (fastcards_rng *)rng;
}

static int shuffle(uint8_t *codes, size_t count, fastcards_rng *rng) {
    if (count > FC_MAX_CARDS)
        return FASTCARDS_REFUSED;
    py_shuffle((py_rng *)rng, codes, (int)count);
    return 0;
}

static int64_t below(uint64_t n, fastcards_rng *rng) {
    if (n < 1 || n > UINT64_C(1) << 32)
        return FASTCARDS_REFUSED;
    return py_rng_below((py_rng *)rng, n);
}

static int choice(uint64_t mask, fastcards_rng *rng) {
    return mask ? py_choice((py_rng *)rng, mask) : FASTCARDS_REFUSED;
}

static int evaluate(uint64_t mask) {
    int value = py_poker_value(FC_HOLDEM, mask, 0);
    return value == FC_NO_VALUE ? FASTCARDS_REFUSED : value;
}

static int deal(uint64_t deck, const uint8_t *sizes, size_t hands, uint64_t *out,
                fastcards_rng *rng) {
    if (hands > FC_MAX_HANDS)
        return FASTCARDS_REFUSED;
    /* A copy, so that the sizes cannot change once checked, as they would if `out` overlapped. */
    char own_sizes[FC_MAX_HANDS];
    for (size_t hand = 0; hand < hands; hand++)
        own_sizes[hand] = (char)sizes[hand];
    int status = py_deal((py_rng *)rng, deck, own_sizes, (int)hands, out);
    return status == FC_OK ? 0 : FASTCARDS_REFUSED;
}

static const fastcards_api TABLE = {
    .version = FASTCARDS_API_VERSION,
    .rng_of = rng_of,
    .shuffle = shuffle,
    .below = below,
    .choice = choice,
    .count = fc_hand_count,
    .evaluate = evaluate,
    .deal = deal,
};

PyObject *make_api_capsule(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    return PyCapsule_New((void *)&TABLE, FASTCARDS_API_CAPSULE, NULL);
}
