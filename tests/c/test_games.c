/* The kernels of the games, on every backend, against frozen digests.
 *
 * The digests are those of the portable kernels, which the Python suite holds to the twin and to
 * earlier releases. So this test serves processors on which that suite is not run. */
#include "check.h"
#include "blackjack/blackjack.h"
#include "dealer/dealer.h"
#include "masks/masks.h"
#include "poker/poker.h"
#include "tricks/tricks.h"

#include <inttypes.h>
#include <string.h>

static fc_poker_values_kernel *const VALUES[] = FC_KERNEL_TABLE(fc_poker_values);
static fc_poker_wild_values_kernel *const WILD_VALUES[] = FC_KERNEL_TABLE(fc_poker_wild_values);
static fc_poker_holdings_kernel *const HOLDINGS[] = FC_KERNEL_TABLE(fc_poker_holdings);
static fc_poker_enumerate_kernel *const ENUMERATE[] = FC_KERNEL_TABLE(fc_poker_enumerate);
static fc_poker_sample_kernel *const SAMPLE[] = FC_KERNEL_TABLE(fc_poker_sample);
static fc_poker_sweep_kernel *const SWEEP[] = FC_KERNEL_TABLE(fc_poker_sweep);
static fc_poker_multiway_kernel *const MULTIWAY[] = FC_KERNEL_TABLE(fc_poker_multiway);
static fc_dealer_chances_kernel *const CHANCES[] = FC_KERNEL_TABLE(fc_dealer_chances);
static fc_search_rows_kernel *const SEARCH[] = FC_KERNEL_TABLE(fc_search_rows);
static fc_totals_kernel *const TOTALS[] = FC_KERNEL_TABLE(fc_totals);
static fc_playouts_kernel *const PLAYOUTS[] = FC_NARROW_KERNEL_TABLE(fc_playouts);
static fc_choices_kernel *const CHOICES[] = FC_NARROW_KERNEL_TABLE(fc_choices);

#define SHORT_DECK (0x7fc0 * FC_EACH_SUIT)
#define SPADES (UINT64_C(0x7ffc) << 48)
#define ACES (0x4000 * FC_EACH_SUIT)
#define KINGS (0x2000 * FC_EACH_SUIT)

static fc_rng fixed_rng(void) {
    fc_rng rng;
    CHECK(fc_rng_init(&rng, (const uint8_t[32]){1}, 8) == FC_OK);
    return rng;
}

static fc_hand deck_of(int game) { return game == FC_SHORT_DECK ? SHORT_DECK : FC_STANDARD; }

static uint8_t hole_cards_of(int game) {
    return game == FC_OMAHA || game == FC_OMAHA_HI_LO ? FC_MIN_OMAHA_CARDS : FC_HOLE_CARDS;
}

static uint64_t digest_of_values(int backend) {
    enum { HANDS = 5003 }; /* which leaves the last vector partly filled */
    static fc_hand holes[HANDS], boards[HANDS];
    static int32_t values[HANDS], lows[HANDS];
    uint64_t digest = EMPTY_DIGEST;
    fc_rng rng = fixed_rng();
    for (int game = FC_HOLDEM; game <= FC_DEUCE_TO_SEVEN; game++) {
        for (int i = 0; i < HANDS; i++) {
            const uint8_t sizes[2] = {hole_cards_of(game), (uint8_t)(FC_FLOP_CARDS + i % 3)};
            fc_hand dealt[2];
            CHECK(fc_deal(&rng, deck_of(game), sizes, 2, dealt) == FC_OK);
            holes[i] = dealt[0];
            boards[i] = dealt[1];
        }
        CHECK(VALUES[backend](game, holes, boards, HANDS, values, lows));
        add_to_digest(&digest, values, sizeof values);
        if (game == FC_OMAHA_HI_LO)
            add_to_digest(&digest, lows, sizeof lows);
    }
    return digest;
}

static uint64_t digest_of_holdings(int backend) {
    enum { HANDS = 5003 };
    static fc_hand holes[HANDS], boards[HANDS];
    static int32_t holdings[HANDS];
    uint64_t digest = EMPTY_DIGEST;
    fc_rng rng = fixed_rng();
    for (int i = 0; i < HANDS; i++) {
        const uint8_t sizes[2] = {FC_HOLE_CARDS, (uint8_t)(FC_FLOP_CARDS + i % 3)};
        fc_hand dealt[2];
        CHECK(fc_deal(&rng, i % 2 ? FC_STANDARD : SHORT_DECK, sizes, 2, dealt) == FC_OK);
        holes[i] = dealt[0];
        boards[i] = dealt[1];
    }
    HOLDINGS[backend](holes, boards, HANDS, holdings);
    add_to_digest(&digest, holdings, sizeof holdings);
    return digest;
}

/* Hands of one to seven cards, with kings and spades wild. */
static uint64_t digest_of_wild_values(int backend) {
    enum { HANDS = 5003 };
    static fc_hand hands[HANDS];
    static int32_t values[HANDS];
    uint64_t digest = EMPTY_DIGEST;
    fc_rng rng = fixed_rng();
    for (int game = FC_HOLDEM; game <= FC_SHORT_DECK; game++) {
        for (int i = 0; i < HANDS; i++) {
            const uint8_t size = (uint8_t)(1 + i % FC_MAX_HAND_CARDS);
            CHECK(fc_deal(&rng, deck_of(game), &size, 1, &hands[i]) == FC_OK);
        }
        CHECK(WILD_VALUES[backend](game, hands, NULL, HANDS, KINGS | SPADES, 1, values));
        add_to_digest(&digest, values, sizeof values);
    }
    return digest;
}

/* Three players in each game with equity: enumerated from the flop, and sampled. */
static uint64_t digest_of_showdowns(int backend) {
    static fc_poker_scratch scratch;
    uint64_t digest = EMPTY_DIGEST;
    fc_rng rng = fixed_rng();
    for (int game = FC_HOLDEM; game <= FC_OMAHA_HI_LO; game++) {
        const uint8_t hole = hole_cards_of(game), sizes[4] = {hole, hole, hole, FC_FLOP_CARDS};
        fc_hand dealt[4];
        CHECK(fc_deal(&rng, deck_of(game), sizes, 4, dealt) == FC_OK);
        fc_table table = {3, dealt[3], deck_of(game) ^ dealt[3], game, hole};
        fc_split_shares shares = {{{0}}};
        ENUMERATE[backend](&table, dealt, 3, &scratch, shares);
        if (game == FC_HOLDEM) {
            const fc_table preflop = {2, 0, FC_STANDARD, game, hole};
            ENUMERATE[backend](&preflop, dealt, 1, &scratch, shares);
        }

        const uint64_t three_to_one[2] = {UINT64_MAX / 4 * 3, UINT64_MAX};
        const fc_player players[3] = {
            {.range_size = 1, .range = dealt},
            {.range_size = 2, .range = dealt + 1, .bounds = three_to_one},
            {.is_random = true},
        };
        fc_row_progress progress = {.trials_left = 1000};
        SAMPLE[backend](&table, players, &rng, 7, &progress, &scratch, shares);
        CHECK(progress.trials_left == 0);
        add_to_digest(&digest, shares, sizeof shares);
    }
    return digest;
}

/* Deals a turn, and lists the hands of the cards that are left. Returns how many. */
static size_t deal_turn(fc_hand *turn, fc_hand hands[FC_TWO_CARD_HANDS]) {
    fc_rng rng = fixed_rng();
    CHECK(fc_deal(&rng, FC_STANDARD, (const uint8_t[]){4}, 1, turn) == FC_OK);
    fc_card cards[FC_CODES];
    int left = fc_hand_to_cards(FC_STANDARD ^ *turn, cards);
    size_t count = 0;
    for (int high = 1; high < left; high++)
        for (int low = 0; low < high; low++)
            hands[count++] = fc_hand_of(cards[high]) | fc_hand_of(cards[low]);
    return count;
}

/* Every hand against every other, on all the rivers of one turn. */
static uint64_t digest_of_sweep(int backend) {
    static fc_hand hands[FC_TWO_CARD_HANDS];
    static fc_sweep_counts counts[FC_TWO_CARD_HANDS];
    static fc_sweep_scratch scratch;
    fc_hand turn;
    size_t count = deal_turn(&turn, hands);
    const fc_sweep sweep = {
        .table = {2, turn, FC_STANDARD ^ turn, FC_HOLDEM, FC_HOLE_CARDS},
        .hands = hands,
        .hand_count = count,
        .range = hands,
        .range_size = count,
        .suit_groups = {0, 1, 2, 3},
    };
    SWEEP[backend](&sweep, 0, fc_hand_count(sweep.table.deck), &scratch, counts);
    uint64_t digest = EMPTY_DIGEST;
    add_to_digest(&digest, counts, count * sizeof *counts);
    return digest;
}

/* The same with weights, and a third player who has each of the first 20 hands. */
static uint64_t digest_of_multiway(int backend) {
    static fc_hand hands[FC_TWO_CARD_HANDS];
    static uint16_t weights[2 * FC_TWO_CARD_HANDS];
    static fc_multiway_scratch scratch;
    fc_hand turn;
    size_t count = deal_turn(&turn, hands);
    for (uint32_t i = 0; i < 2 * count; i++)
        weights[i] = i % 11 * 11;
    const fc_multiway request = {
        .table = {3, turn, FC_STANDARD ^ turn, FC_HOLDEM, FC_HOLE_CARDS},
        .hands = hands,
        .hand_count = count,
        .weights = weights,
        .seats = {1, 2, 0},
    };
    const fc_multiway_deals deals = {hands, (const uint16_t[20]){[7] = 1}, 20};
    fc_shares shares[2] = {{{0}}};
    MULTIWAY[backend](&request, &deals, &scratch, shares);
    uint64_t digest = EMPTY_DIGEST;
    add_to_digest(&digest, shares, sizeof shares);
    return digest;
}

/* Bridge deals: a total of each hand, a random card of it, and a playout with spades as trumps. */
static uint64_t digest_of_play(int backend) {
    enum { GAMES = 251, SEATS = 4, HANDS = GAMES * SEATS };
    static fc_hand hands[HANDS], won[HANDS];
    static double totals[HANDS];
    static fc_card chosen[HANDS];
    static const uint8_t leaders[GAMES], sizes[SEATS] = {13, 13, 13, 13};
    fc_rng rng = fixed_rng();
    CHECK(fc_deals(FC_PORTABLE, &rng, 0, GAMES, FC_STANDARD, sizes, SEATS, hands) == FC_OK);

    const fc_weighted_set sets[] = {{ACES, 4.1}, {KINGS, 0.3}, {SPADES, -0.7}};
    TOTALS[backend](hands, HANDS, sets, sizeof sets / sizeof *sets, FC_FLOAT64, totals);
    CHOICES[backend](&rng, hands, HANDS, chosen);

    fc_order order = {0};
    for (fc_card code = 0; code < FC_CODES; code++) {
        int group = fc_hand_of(code) & SPADES ? FC_TRUMPS : fc_suit(code);
        order.groups[code] = (uint8_t)group;
        order.group_masks[group] |= fc_hand_of(code);
        order.places_by_rank[code] = (uint8_t)(fc_rank(code) + (group == FC_TRUMPS ? 16 : 0));
    }
    const fc_positions games = {hands, leaders, chosen, SEATS, .played = 0};
    PLAYOUTS[backend](&order, &games, 0, GAMES, &rng, GAMES, won);

    uint64_t digest = EMPTY_DIGEST;
    add_to_digest(&digest, totals, sizeof totals);
    add_to_digest(&digest, chosen, sizeof chosen);
    add_to_digest(&digest, won, sizeof won);
    return digest;
}

/* The first seat gets one ace or, half the time, two, and other cards up to 13; it must have a
 * king. The second gets 13 cards, the ace of spades not among them. */
static uint64_t digest_of_dealer(int backend) {
    enum { ROWS = 1001, SEATS = 2 };
    static const uint32_t nodes[] = {1, UINT32_C(1) << 31, 4, 6, /* then */ 12, 0, /* or */ 11, 0};
    static const uint8_t widths[] = {2, 1};
    static const fc_pool pools[] = {
        {.cards = ACES, .rest = 1, .taker_count = 1, .steps = {0}},
        {.cards = FC_STANDARD ^ ACES, .rest = 1, .taker_count = 1, .steps = {1}},
    };
    static const fc_team teams[] = {
        {.cards = 13, .seat_count = 1, .seats = {0}, .sizes = {13}},
        {.known = FC_STANDARD, .cards = 39, .seat_count = 1, .seats = {1}, .sizes = {13}},
    };
    const fc_graph graph = {nodes, widths, pools, teams, 2, 2, 2, SEATS};
    static const fc_instruction tests[] = {
        {FC_CONSTANT, .target = 0},
        {FC_ADD_COUNT, .target = 1, .cards = KINGS, .number = 1},
        {FC_ADD_COUNT, .target = 2, .seat = 1, .cards = ACES & SPADES, .number = 4},
        {FC_LESS, .target = 3, .left = 2, .right = 1},
        {FC_REQUIRE, .target = 1, .left = 3, .right = 3},
    };
    const fc_program program = {tests, sizeof tests / sizeof *tests, NULL};

    static fc_hand hands[ROWS][SEATS];
    static fc_dealer_scratch scratch;
    static fc_register registers[4];
    fc_rng rng = fixed_rng();
    fc_search search = {.stop = ROWS, .budget = 1000};
    CHECK(SEARCH[backend](&graph, &program, &rng, &search, &scratch, registers, (fc_hand *)hands,
                          NULL) == FC_DEALT);
    for (int row = 0; row < ROWS; row++) {
        CHECK(fc_hand_count(hands[row][0] | hands[row][1]) == 26);
        CHECK((hands[row][0] & KINGS) && !(hands[row][1] & ACES & SPADES));
    }
    uint64_t digest = EMPTY_DIGEST;
    add_to_digest(&digest, hands, sizeof hands);
    return digest;
}

/* A made-up dealer, who stands only on a six and a ten, after the player has drawn some tens. */
static void check_chances(int backend) {
    enum { SIX = 5, TEN = 9, DRAWS = 19 };
    const fc_dealer_product products[] = {{0, SIX, 0}, {0, TEN, 0}};
    const fc_dealer_formula formula = {
        products, &(fc_dealer_term){2, 1, 2}, &(fc_dealer_group){1, 0, 2}, 2, 1, 2};
    const int64_t unseen[FC_CARD_VALUES] = {[SIX] = 4, [TEN] = 20};
    static uint8_t draws[DRAWS][FC_CARD_VALUES];
    static double scratch[4 * FC_SHOES_AT_ONCE], out[FC_CHANCE_ROWS][DRAWS];
    for (int tens = 0; tens < DRAWS; tens++)
        draws[tens][TEN] = (uint8_t)tens;
    CHANCES[backend](&formula, unseen, (uint8_t *)draws, DRAWS, scratch, (double *)out);
    double chance = 1;
    for (int tens = 0; tens < DRAWS; tens++) {
        double ratio = out[0][tens] / (chance * 2 * 4 * (20 - tens) / (24 - tens) / (23 - tens));
        CHECK(ratio > 1 - 1e-12 && ratio < 1 + 1e-12);
        chance *= (20.0 - tens) / (24 - tens);
    }
}

int main(void) {
    static const struct {
        const char *name;
        uint64_t (*digest_on)(int backend);
        uint64_t frozen;
    } TESTS[] = {
        {"values", digest_of_values, 0x9227c1d5ca1a0b0a},
        {"wild values", digest_of_wild_values, 0x9938e0422085096c},
        {"holdings", digest_of_holdings, 0x96141027e22e72d3},
        {"showdowns", digest_of_showdowns, 0x5ccb6e3e4d376d82},
        {"sweep", digest_of_sweep, 0x57fdf66554aa4d6f},
        {"multiway", digest_of_multiway, 0x449addd69f9d1f43},
        {"play", digest_of_play, 0x82eaebf6e917680f},
        {"dealer", digest_of_dealer, 0xd89a83a5de31cae8},
    };
    int failures = 0;
    for (int backend = FC_PORTABLE; backend <= (int)fc_best_backend(); backend++) {
        const char *name = fc_backend_name((fc_backend)backend);
        check_chances(backend);
        for (size_t t = 0; t < sizeof TESTS / sizeof *TESTS; t++) {
            uint64_t digest = TESTS[t].digest_on(backend);
            if (digest != TESTS[t].frozen) {
                printf("%s on %s gave 0x%016" PRIx64 "\n", TESTS[t].name, name, digest);
                failures++;
            }
        }
        if (!failures)
            printf("the games passed on %s\n", name);
    }
    return failures > 0;
}
