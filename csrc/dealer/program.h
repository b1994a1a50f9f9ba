/* Runs a program on a batch of deals, one instruction at a time on all of them. */

/* Sets the target's `field` in each lane that is left. */
#define IN_EACH_LANE(field, expression)                                                            \
    for (int i = 0; i < count; i++)                                                                \
        target[i].field = (expression);                                                            \
    break

FC_INLINE bool has_shape(const uint8_t *shape_set, fc_hand hand) {
    int shape = 0;
    for (int suit = 0; suit < 4; suit++)
        shape |= popcount(fc_hand_suit(hand, suit)) << (FC_BITS_PER_LENGTH * suit);
    return shape_set[shape / 8] >> (shape % 8) & 1;
}

/* The table has a row for each length, with an entry for each set of the top `ranks` ranks. */
FC_INLINE int16_t value_of_holding(const uint8_t *table, fc_hand holding, int ace, int ranks) {
    int top_cards = (int)(holding >> (ace + 1 - ranks));
    int16_t value;
    memcpy(&value, table + sizeof value * (size_t)(popcount(holding) << ranks | top_cards),
           sizeof value);
    return value;
}

/* A division by zero gives 0. */
FC_INLINE int64_t quotient(int64_t a, int64_t b) { return b ? a / b : 0; }

FC_INLINE int64_t floor_quotient(int64_t a, int64_t b) {
    return b ? a / b - (a % b != 0 && (a < 0) != (b < 0)) : 0;
}

/* `starts` says where in `deals` each of `count` deals starts. Returns how many pass all that the
 * program requires, and leaves their starts there. A stored column is `height` long. */
static int run_program(const fc_program *program, const fc_hand *deals, uint16_t *starts, int count,
                       fc_register *registers, fc_value *out, size_t height) {
    for (int at = 0; at < program->count && count > 0; at++) {
        const fc_instruction step = program->instructions[at];
        const fc_hand *hands = deals + step.seat;
        const fc_value *restrict a = registers[step.left].lanes;
        const fc_value *restrict b = registers[step.right].lanes;
        fc_value *restrict target = registers[step.target].lanes;
        switch ((enum fc_operation)step.operation) {
        case FC_CONSTANT:
            IN_EACH_LANE(whole, step.number);
        case FC_ADD_COUNT:
            IN_EACH_LANE(whole, a[i].whole + step.number * popcount(hands[starts[i]] & step.cards));
        case FC_ADD_HOLDING: {
            const uint8_t *table = program->tables + step.number;
            int ace = fc_lowest(step.cards & FC_EACH_SUIT << 14), ranks = table[0];
            IN_EACH_LANE(whole,
                         a[i].whole + value_of_holding(table + 1, hands[starts[i]] & step.cards,
                                                       ace, ranks));
        }
        case FC_HAS_SHAPE:
            IN_EACH_LANE(whole, has_shape(program->tables + step.number, hands[starts[i]]));
        case FC_ADD:
            IN_EACH_LANE(whole, a[i].whole + b[i].whole);
        case FC_SUBTRACT:
            IN_EACH_LANE(whole, a[i].whole - b[i].whole);
        case FC_MULTIPLY:
            IN_EACH_LANE(whole, a[i].whole * b[i].whole);
        case FC_FLOOR_DIVIDE:
            IN_EACH_LANE(whole, floor_quotient(a[i].whole, b[i].whole));
        case FC_DIVIDE:
            IN_EACH_LANE(whole, quotient(a[i].whole, b[i].whole));
        case FC_AND:
            IN_EACH_LANE(whole, a[i].whole & b[i].whole);
        case FC_OR:
            IN_EACH_LANE(whole, a[i].whole | b[i].whole);
        case FC_LESS:
            IN_EACH_LANE(whole, a[i].whole < b[i].whole);
        case FC_AT_MOST:
            IN_EACH_LANE(whole, a[i].whole <= b[i].whole);
        case FC_EQUAL:
            IN_EACH_LANE(whole, a[i].whole == b[i].whole);
        case FC_UNEQUAL:
            IN_EACH_LANE(whole, a[i].whole != b[i].whole);
        case FC_TO_FLOAT:
            IN_EACH_LANE(real, (double)a[i].whole);
        case FC_FLOAT_ADD:
            IN_EACH_LANE(real, a[i].real + b[i].real);
        case FC_FLOAT_SUBTRACT:
            IN_EACH_LANE(real, a[i].real - b[i].real);
        case FC_FLOAT_MULTIPLY:
            IN_EACH_LANE(real, a[i].real * b[i].real);
        case FC_FLOAT_LESS:
            IN_EACH_LANE(whole, a[i].real < b[i].real);
        case FC_REQUIRE: {
            int passed = 0;
            for (int i = 0; i < count; i++) {
                starts[passed] = starts[i];
                passed += (int)a[i].whole;
            }
            count = passed;
            break;
        }
        case FC_STORE:
            memcpy(out + (size_t)step.number * height, a, (size_t)count * sizeof *a);
            break;
        }
    }
    return count;
}

FC_INLINE void list_starts(uint16_t starts[FC_DEAL_BATCH], int seats) {
    for (int i = 0; i < FC_DEAL_BATCH; i++)
        starts[i] = (uint16_t)(i * seats);
}

void KERNEL(fc_evaluate)(const fc_program *program, const fc_hand *deals, size_t rows, int seats,
                         fc_register *registers, fc_value *out) {
    fc_record_kernel(BACKEND_NAME);
    uint16_t starts[FC_DEAL_BATCH];
    list_starts(starts, seats);
    for (size_t done = 0; done < rows; done += FC_DEAL_BATCH) {
        int count = rows - done < FC_DEAL_BATCH ? (int)(rows - done) : FC_DEAL_BATCH;
        run_program(program, deals + done * (size_t)seats, starts, count, registers, out + done,
                    rows);
    }
}
