"""Stream 1, written plainly from docs/stream.md, on randomgen's ChaCha and none of our code."""

import struct
from hashlib import sha256
from itertools import count, groupby
from math import ceil, prod

from randomgen import ChaCha

ROW_WORDS, SPARE_WORDS, SINGLE_WORDS, CHILD_KEYS = range(4)

STANDARD = [16 * suit + rank for suit in range(4) for rank in range(2, 15)]


def block(key, rounds, number, channel, row):
    position = 16 * (number | channel << 32 | row << 64)  # randomgen counts words, not blocks
    source = ChaCha(key=int.from_bytes(key, "little"), counter=position, rounds=rounds)
    return struct.unpack("<16I", source.random_raw(8).astype("<u8").tobytes())


class Reference:
    """A generator. `rejections` counts redraws, so that a test can check that it met one."""

    def __init__(self, seed, rounds=8):
        self.key, self.rounds = sha256(b"int:%x" % seed).digest(), rounds
        self.rejections = 0
        self.singles = (w for row in count() for w in block(self.key, rounds, 0, SINGLE_WORDS, row))

    def words(self, channel, row):
        for number in count():
            yield from block(self.key, self.rounds, number, channel, row)

    def dice(self, row, cards):
        """Yields the sides and the value of each die for so many cards."""
        words, spares, sides = self.words(ROW_WORDS, row), self.words(SPARE_WORDS, row), cards
        while sides > 1:
            in_word = min(1 + (sides <= 512) + (sides <= 64) + (sides <= 24), sides - 1)
            group, word = range(sides, sides - in_word, -1), next(words)
            while word * prod(group) % 2**32 < 2**32 % prod(group):
                word = next(spares)
                self.rejections += 1
            for each in group:
                die, word = divmod(word * each, 2**32)
                yield each, die
            sides -= in_word

    def shuffle(self, row, pile):
        pile = list(pile)
        for sides, die in self.dice(row, len(pile)):
            pile[sides - 1], pile[die] = pile[die], pile[sides - 1]
        return pile

    def draw(self, row, pile):
        pile = list(pile)
        for sides, die in self.dice(row, len(pile)):
            pile.insert(sides - 1, pile.pop(die))
        return pile

    def sort(self, row, pile, words=None):
        words, result = words or self.words(ROW_WORDS, row), []
        for _, tied in groupby(sorted((next(words), card) for card in pile), lambda pair: pair[0]):
            run = [card for _, card in tied]
            self.rejections += len(run) > 1
            result += self.sort(row, run, words) if len(run) > 1 else run
        return result

    def deal(self, row, deck, sizes):
        room, hands = [*sizes, len(deck) - sum(sizes)], [0] * (len(sizes) + 1)
        for card, (_, die) in zip(deck, [*self.dice(row, len(deck)), (1, 0)], strict=True):
            hand = next(h for h in count() if die < sum(room[: h + 1]))
            room[hand] -= 1
            hands[hand] |= 1 << card
        return hands[:-1]

    def below(self, n):
        bits = 32 * max(1, ceil((n - 1).bit_length() / 32))
        while True:
            number = 0
            for _ in range(bits // 32):
                number = number << 32 | next(self.singles)
            if number * n % 2**bits >= 2**bits % n:
                return number * n >> bits
            self.rejections += 1

    def cut(self, pile):
        count = 1 + self.below(len(pile) - 1)
        return pile[-count:] + pile[:-count]

    def recycle(self, row, deck, discards, keep):
        """The deck and the discards afterwards."""
        moved = max(len(discards) - keep, 0)
        return self.shuffle(row, discards[:moved]) + deck, discards[moved:]

    def playout(self, row, hands, leader, trick, playable, winner):
        """The codes that each seat wins, under the rules `playable(hand, led)` and `winner`."""
        words, spares = self.words(ROW_WORDS, row), self.words(SPARE_WORDS, row)
        hands, trick, won = [sorted(hand) for hand in hands], list(trick), [[] for _ in hands]
        while trick or any(hands):
            while len(trick) < len(hands):
                hand = hands[(leader + len(trick)) % len(hands)]
                legal, word = playable(hand, trick[0]) if trick else hand, next(words)
                while word * len(legal) % 2**32 < 2**32 % len(legal):
                    word = next(spares)
                    self.rejections += 1
                trick.append(legal[word * len(legal) // 2**32])
                hand.remove(trick[-1])
            leader = (leader + winner(trick)) % len(hands)
            won[leader] += trick
            trick = []
        return won

    def rnd(self, row, call, bounds):
        """The values of a script's `rnd` on successive deals, in a run that starts at `row`."""

        def keyed(key):
            generator = Reference(0, self.rounds)
            generator.key = key
            return generator

        def derived(key, number):
            digest = sha256(b"fastcards script, rnd" + key + number.to_bytes(8)).digest()
            return Reference(int.from_bytes(digest), self.rounds)

        own = keyed(derived(self.key, row).child_key(call))
        for number, (n, word) in enumerate(zip(bounds, own.singles, strict=False)):
            if word * n % 2**32 < 2**32 % n:
                self.rejections += 1
                yield derived(own.key, number).below(n)
            else:
                yield word * n >> 32

    def child_key(self, number):
        return struct.pack("<8I", *block(self.key, self.rounds, 0, CHILD_KEYS, number)[:8])
