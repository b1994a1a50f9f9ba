/* A C extension that calls every function of the table, without the GIL. */
#include "fastcards_api.h"

static const fastcards_api *fastcards;

/* play(rng, codes, deck) shuffles the bytearray, and returns what the other functions give. */
static PyObject *play(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *object;
    Py_buffer codes;
    unsigned long long deck;
    if (!PyArg_ParseTuple(arguments, "Ow*K", &object, &codes, &deck))
        return NULL;
    fastcards_rng *rng = fastcards->rng_of(object);
    if (!rng) {
        PyBuffer_Release(&codes);
        return NULL;
    }
    const uint8_t sizes[2] = {7, 5};
    uint64_t hands[2] = {0, 0};

    PyThreadState *thread = PyEval_SaveThread();
    int shuffled = fastcards->shuffle(codes.buf, (size_t)codes.len, rng);
    int dealt = fastcards->deal(deck, sizes, 2, hands, rng);
    long long number = fastcards->below(1000, rng);
    int code = fastcards->choice(hands[1], rng);
    int count = fastcards->count(hands[0]);
    int value = fastcards->evaluate(hands[0]);
    PyEval_RestoreThread(thread);

    PyBuffer_Release(&codes);
    return Py_BuildValue("iiKKLiii", shuffled, dealt, hands[0], hands[1], number, code, count,
                         value);
}

static PyMethodDef FUNCTIONS[] = {{"play", play, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, .m_name = "in_c", .m_methods = FUNCTIONS};

PyMODINIT_FUNC PyInit_in_c(void) {
    fastcards = fastcards_import();
    return fastcards ? PyModule_Create(&MODULE) : NULL;
}
