/* Deals in which each hand may lack some cards. docs/internals/dealer.md specifies the method.
 *
 * Arguments are trusted: there are at most FC_MAX_REDEAL_CARDS cards and FC_MAX_HANDS hands, and
 * the sizes add up to no more than the cards. */
#ifndef FC_REDEAL_H
#define FC_REDEAL_H

#include "../fastcards.h"

enum { FC_MAX_REDEAL_CARDS = 1024, FC_MAX_HANDS_WITH_LACKS = 10 };

/* FROZEN, like their copies in _dealer/backend/frozen.py: these shape seeded output. */
enum { FC_REDEAL_ATTEMPTS = 1000, FC_ATTEMPTS_BEFORE_TRIAL = 4, FC_TRIAL_ATTEMPTS = 250 };

/* The owner of a card that no hand has */
enum { FC_UNDEALT = 255 };

/* What is asked for. `cards` may have repeats; `sizes` and `lacks` have an item for each hand. */
typedef struct {
    const fc_card *cards;
    const uint8_t *sizes;
    const fc_hand *lacks;
    int count, hands;
} fc_redeal_request;

/* One hand's turn to take cards */
typedef struct {
    fc_hand allowed;
    int hand, wanted;
    int most_left; /* no more allowed cards than this can be left when the turn comes */
} fc_redeal_turn;

typedef struct {
    const fc_card *cards;
    int count, turn_count;
    bool is_hopeless;
    enum { FC_UNTRIED, FC_LOOSE, FC_TIGHT } trial; /* whether attempts are worth making */
    fc_redeal_turn turns[FC_MAX_HANDS];
    uint8_t certain_owners[FC_MAX_REDEAL_CARDS];
} fc_redeal_plan;

/* The plan keeps a pointer to the request's cards. */
void fc_plan_redeal(const fc_redeal_request *request, fc_redeal_plan *plan);

/* Writes the number of the hand that gets each card. Returns false if all the attempts fail. */
bool fc_redeal_row(fc_redeal_plan *plan, const fc_rng *rng, uint64_t row, uint8_t *owners);

/* Writes the mask of each hand. */
void fc_redeal_masks(const fc_redeal_request *request, const uint8_t *owners, fc_hand *out);

#endif
