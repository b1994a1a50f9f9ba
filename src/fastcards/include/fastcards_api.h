/* fastcards for Python extensions: a table of C functions that need no GIL.
 *
 * Compile with fastcards.get_include() on the include path. There is nothing to link with: call
 * fastcards_import() once, and keep the table. A seed gives the same cards here as in Python. */
#ifndef FASTCARDS_API_H
#define FASTCARDS_API_H

#include <Python.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A later version only adds functions, at the end of the table. */
#define FASTCARDS_API_VERSION 1
#define FASTCARDS_API_CAPSULE "fastcards._c_api.table"

/* What a function returns for bad arguments. It has then changed nothing, and sets no exception. */
#define FASTCARDS_REFUSED (-1)

/* The generator inside a fastcards.Rng. It has a lock, so threads may share it. */
typedef struct fastcards_rng fastcards_rng;

/* A code is 16 * suit + rank, as Card.code. A mask has bit `code` set for each card, as Hand.mask.
 */
typedef struct {
    int version;

    /* The generator of an Rng, which is valid while you hold a reference to the Rng. This function
     * alone needs the GIL. For any other object, it returns NULL and sets TypeError. */
    fastcards_rng *(*rng_of)(PyObject *rng);

    /* Shuffles up to 65,536 codes in place, as CardList.shuffle does. Returns 0. */
    int (*shuffle)(uint8_t *codes, size_t count, fastcards_rng *rng);
    /* A uniform integer from 0 to n - 1, as Rng.below gives. `n` is from 1 to 2^32. */
    int64_t (*below)(uint64_t n, fastcards_rng *rng);
    /* The code of a random card, as Hand.choice gives. The mask must not be empty. */
    int (*choice)(uint64_t mask, fastcards_rng *rng);
    /* The number of cards. */
    int (*count)(uint64_t mask);
    /* The hold'em value of five to seven standard cards, as int(poker.evaluate(...)). */
    int (*evaluate)(uint64_t mask);
    /* Writes the masks of up to 64 hands of these sizes, as fastcards.deal gives. Returns 0. */
    int (*deal)(uint64_t deck, const uint8_t *sizes, size_t hands, uint64_t *out,
                fastcards_rng *rng);
} fastcards_api;

/* The table, which lasts as long as the process. Returns NULL and sets ImportError if fastcards
 * runs without its C core, or is older than this header. Needs the GIL. */
static inline const fastcards_api *fastcards_import(void) {
    PyObject *module = PyImport_ImportModule("fastcards._c_api");
    if (!module)
        return NULL;
    Py_DECREF(module);
    const fastcards_api *api = (const fastcards_api *)PyCapsule_Import(FASTCARDS_API_CAPSULE, 0);
    if (api && api->version < FASTCARDS_API_VERSION) {
        PyErr_Format(PyExc_ImportError,
                     "this module needs version %d of the C API of fastcards, which offers %d: "
                     "upgrade fastcards",
                     FASTCARDS_API_VERSION, api->version);
        return NULL;
    }
    return api;
}

#ifdef __cplusplus
}
#endif
#endif
