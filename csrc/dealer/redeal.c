#include "redeal.h"
#include "../dice.h"

#include <string.h>

/* How many of the request's cards are in `mask`, counting repeats. */
static int count_in(const fc_redeal_request *request, fc_hand mask) {
    int found = 0;
    for (int i = 0; i < request->count; i++)
        found += (int)(mask >> request->cards[i] & 1);
    return found;
}

/* The cards that just one hand can take. If cards are left over, then none is certain. */
static fc_hand certain_cards(const fc_redeal_request *request) {
    fc_hand allowed_once = 0, allowed_twice = 0;
    int dealt = 0;
    for (int h = 0; h < request->hands; h++) {
        fc_hand allowed = request->sizes[h] ? ~request->lacks[h] : 0;
        allowed_twice |= allowed_once & allowed;
        allowed_once |= allowed;
        dealt += request->sizes[h];
    }
    return dealt == request->count ? allowed_once & ~allowed_twice : 0;
}

/* Keeps the turns in rising order of `most_left`, and equal ones in the order of their hands. */
static void insert_turn(fc_redeal_plan *plan, fc_redeal_turn turn) {
    int at = plan->turn_count++;
    for (; at > 0 && plan->turns[at - 1].most_left > turn.most_left; at--)
        plan->turns[at] = plan->turns[at - 1];
    plan->turns[at] = turn;
}

/* Lowers each turn's `most_left` by the cards that earlier turns are sure to take from it. */
static void tighten_turns(const fc_redeal_request *request, fc_redeal_plan *plan) {
    fc_hand allowed_earlier = 0;
    int taken_earlier = 0;
    for (int t = 0; t < plan->turn_count; t++) {
        fc_redeal_turn *turn = &plan->turns[t];
        int elsewhere = count_in(request, allowed_earlier & ~turn->allowed);
        if (taken_earlier > elsewhere)
            turn->most_left -= taken_earlier - elsewhere;
        if (turn->most_left < turn->wanted)
            plan->is_hopeless = true;
        allowed_earlier |= turn->allowed;
        taken_earlier += turn->wanted;
    }
}

void fc_plan_redeal(const fc_redeal_request *request, fc_redeal_plan *plan) {
    plan->cards = request->cards;
    plan->count = request->count;
    plan->turn_count = 0;
    plan->is_hopeless = false;
    plan->trial = FC_UNTRIED;
    memset(plan->certain_owners, FC_UNDEALT, (size_t)request->count);
    fc_hand certain = certain_cards(request);
    for (int h = 0; h < request->hands; h++) {
        if (request->sizes[h] == 0)
            continue;
        fc_hand allowed = ~request->lacks[h];
        fc_redeal_turn turn = {allowed & ~certain, h, request->sizes[h], 0};
        for (int i = 0; i < request->count; i++)
            if ((allowed & certain) >> request->cards[i] & 1) {
                plan->certain_owners[i] = (uint8_t)h;
                turn.wanted--;
            }
        turn.most_left = count_in(request, turn.allowed);
        if (turn.wanted < 0)
            plan->is_hopeless = true;
        if (turn.wanted > 0)
            insert_turn(plan, turn);
    }
    tighten_turns(request, plan);
}

/* A number below `sides`. A biased word is passed over for the row's next. */
static int roll_die(fc_row *row, int sides) {
    uint32_t word;
    do
        word = fc_row_word(row);
    while (!fc_is_fair(word, (uint64_t)sides));
    return (int)fc_roll(&word, (uint64_t)sides);
}

/* The dice have the same sides however many cards are really left, so every finished deal has the
 * same chance. A die that points past the last card fails the attempt. */
static bool take_turn(const fc_redeal_plan *plan, fc_redeal_turn turn, fc_row *row,
                      uint8_t *owners) {
    uint16_t positions[FC_MAX_REDEAL_CARDS];
    int left = 0;
    for (int i = 0; i < plan->count; i++) {
        positions[left] = (uint16_t)i;
        left += (owners[i] == FC_UNDEALT) & (int)(turn.allowed >> plan->cards[i] & 1);
    }
    for (int taken = 0; taken < turn.wanted; taken++) {
        int die = roll_die(row, turn.most_left - taken);
        if (die >= left)
            return false;
        owners[positions[die]] = (uint8_t)turn.hand;
        positions[die] = positions[--left];
    }
    return true;
}

static bool attempt(const fc_redeal_plan *plan, fc_row *row, uint8_t *owners) {
    memcpy(owners, plan->certain_owners, (size_t)plan->count);
    for (int t = 0; t < plan->turn_count; t++)
        if (!take_turn(plan, plan->turns[t], row, owners))
            return false;
    return true;
}

static bool any_attempt(const fc_redeal_plan *plan, fc_row *row, int attempts, uint8_t *owners) {
    for (int made = 0; made < attempts; made++)
        if (attempt(plan, row, owners))
            return true;
    return false;
}

/* The trial has a key of zeros, so its result depends on the request alone. */
static bool is_tight(fc_redeal_plan *plan, uint8_t *scratch) {
    if (plan->trial == FC_UNTRIED) {
        static const fc_rng fixed = {.rounds = 8};
        uint32_t block[FC_BLOCK_WORDS];
        fc_row row = fc_row_open(&fixed, 0, block);
        plan->trial = any_attempt(plan, &row, FC_TRIAL_ATTEMPTS, scratch) ? FC_LOOSE : FC_TIGHT;
    }
    return plan->trial == FC_TIGHT;
}

bool fc_redeal_row(fc_redeal_plan *plan, const fc_rng *rng, uint64_t number, uint8_t *owners) {
    if (plan->is_hopeless)
        return false;
    uint32_t block[FC_BLOCK_WORDS];
    fc_row row = fc_row_open(rng, number, block);
    if (any_attempt(plan, &row, FC_ATTEMPTS_BEFORE_TRIAL, owners))
        return true;
    return !is_tight(plan, owners) &&
           any_attempt(plan, &row, FC_REDEAL_ATTEMPTS - FC_ATTEMPTS_BEFORE_TRIAL, owners);
}

void fc_redeal_masks(const fc_redeal_request *request, const uint8_t *owners, fc_hand *out) {
    fc_hand masks[FC_MAX_HANDS] = {0};
    for (int i = 0; i < request->count; i++)
        if (owners[i] != FC_UNDEALT)
            masks[owners[i]] |= UINT64_C(1) << request->cards[i];
    for (int h = 0; h < request->hands; h++)
        out[h] = masks[h];
}
