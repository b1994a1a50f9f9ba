/* Exact showdowns: every way to finish the board, for one set of hole cards.
 *
 * Suits matter only where someone has a flush. So the first pass counts all boards by their ranks
 * alone, and the second corrects that count for the boards that give a flush. Before the flop,
 * some tens of thousands of showdowns then stand for 1,712,304. docs/internals/poker.md works
 * through an example. */

enum {
    /* In every game, a flush takes at most FC_HOLE_CARDS from the player and the rest from the
     * board, which leaves at most FC_HOLE_CARDS board cards in other suits. These are their
     * multisets. */
    MAX_OFFSUIT_CLASSES = RANKS_PER_SUIT * (RANKS_PER_SUIT + 1) / 2
};
_Static_assert(FC_HOLE_CARDS == 2, "MAX_OFFSUIT_CLASSES counts the multisets of two ranks");

/* Writes each class that adds to `so_far` `count` cards of `pool`, of ranks up to `top_rank`.
 * Returns the end of what it wrote. */
static fc_rank_class *extend_class(fc_rank_class so_far, fc_hand pool, int count, int top_rank,
                                   fc_rank_class *out) {
    if (count == 0) {
        *out = so_far;
        return out + 1;
    }
    for (int rank = top_rank; rank >= FC_TWO; rank--) {
        fc_hand untaken = pool & FC_EACH_SUIT << rank;
        fc_rank_class extended = so_far;
        for (int taken = 1; taken <= count && untaken; taken++) {
            fc_hand lowest = untaken & (0 - untaken);
            extended.cards |= lowest;
            /* Of n cards, C(n, taken) = C(n, taken - 1) * (n - taken + 1) / taken. */
            extended.weight = extended.weight * popcount(untaken) / taken;
            untaken ^= lowest;
            out = extend_class(extended, pool, count - taken, rank - 1, out);
        }
    }
    return out;
}

/* Lists the classes of `count` cards from `pool`, and returns how many there are. */
FC_INLINE size_t list_rank_classes(fc_hand pool, int count, fc_rank_class *out) {
    const fc_rank_class no_cards = {.cards = 0, .weight = 1};
    return (size_t)(extend_class(no_cards, pool, count, FC_ACE, out) - out);
}

typedef enum { COUNT_BY_RANKS, CORRECT_FOR_FLUSHES } enumeration_pass;

/* One matchup, and its boards that wait to be settled. */
typedef struct {
    const fc_table *table;
    const fc_hand *holes;
    int64_t weight;
    void *shares;
    enumeration_pass pass;
    fc_showdown_batch *batch;
} board_queue;

static void settle_boards(board_queue *queue) {
    fc_showdown_batch *batch = queue->batch;
    if (queue->pass == COUNT_BY_RANKS) {
        settle_showdowns(queue->table, batch, WITHOUT_FLUSHES, queue->weight, queue->shares);
    } else {
        /* Take back what the first pass gave for these boards, then give the true result. */
        settle_showdowns(queue->table, batch, WITHOUT_FLUSHES, -queue->weight, queue->shares);
        settle_showdowns(queue->table, batch, WITH_FLUSHES, queue->weight, queue->shares);
    }
    batch->count = 0;
}

/* Queues `board` as finished by each of `count` classes, and settles the batch whenever it fills.
 */
FC_INLINE void queue_boards(board_queue *queue, fc_hand board,
                            const fc_rank_class *restrict classes, size_t count) {
    fc_showdown_batch *batch = queue->batch;
    while (count) {
        size_t first = (size_t)batch->count;
        size_t room = SHOWDOWNS_PER_BATCH - first;
        size_t added = count < room ? count : room;
        for (size_t i = 0; i < added; i++)
            batch->weights[first + i] = classes[i].weight;
        if (is_omaha(queue->table->game))
            for (size_t i = 0; i < added; i++)
                batch->boards[first + i] = board | classes[i].cards;
        for (int player = 0; player < queue->table->players; player++) {
            fc_hand known = board | queue->holes[player];
            for (size_t i = 0; i < added; i++)
                batch->hands[player][first + i] = known | classes[i].cards;
        }
        classes += added;
        count -= added;
        batch->count += (int)added;
        if (batch->count == SHOWDOWNS_PER_BATCH)
            settle_boards(queue);
    }
}

/* The fewest further cards of `suit` that give some player a flush; more than a board has, if none
 * do. */
FC_INLINE int cards_short_of_flush(const fc_table *table, const fc_hand *holes, int suit) {
    int fewest = FC_BOARD_CARDS + 1;
    int on_board = popcount(fc_hand_suit(table->board, suit));
    for (int player = 0; player < table->players; player++) {
        int held = popcount(fc_hand_suit(holes[player], suit));
        if (is_omaha(table->game) && held < FC_HOLE_CARDS)
            continue;
        fewest = fc_min(fewest, FC_HAND_CARDS - fc_min(held, FC_HOLE_CARDS) - on_board);
    }
    return fewest < 0 ? 0 : fewest;
}

void KERNEL(fc_poker_enumerate)(const fc_table *table, const fc_hand *holes, int64_t weight,
                                fc_poker_scratch *scratch, void *shares) {
    fc_record_kernel(BACKEND_NAME);
    board_queue queue = {.table = table,
                         .holes = holes,
                         .weight = weight,
                         .shares = shares,
                         .batch = &scratch->batch};
    queue.batch->count = 0;

    fc_hand pool = table->deck;
    for (int player = 0; player < table->players; player++)
        pool &= ~holes[player];
    int to_come = FC_BOARD_CARDS - popcount(table->board);
    fc_rank_class *classes = scratch->classes, offsuit[MAX_OFFSUIT_CLASSES];

    queue.pass = COUNT_BY_RANKS;
    size_t class_count = list_rank_classes(pool, to_come, classes);
    queue_boards(&queue, table->board, classes, class_count);
    settle_boards(&queue);

    /* A flush needs three board cards of its suit, so no board comes up under two suits. */
    queue.pass = CORRECT_FOR_FLUSHES;
    for (int suit = 0; suit < FC_SUITS; suit++) {
        fc_hand in_suit = fc_hand_suit(pool, suit);
        for (int suited = cards_short_of_flush(table, holes, suit); suited <= to_come; suited++) {
            size_t offsuit_count = list_rank_classes(pool ^ in_suit, to_come - suited, offsuit);
            /* Within one suit, each class is a single pick, of weight 1. */
            size_t picks = list_rank_classes(in_suit, suited, classes);
            for (size_t i = 0; i < picks; i++)
                queue_boards(&queue, table->board | classes[i].cards, offsuit, offsuit_count);
        }
    }
    settle_boards(&queue);
}
