// The usual way to shuffle in C++.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

extern "C" int shuffle_often(int times, int count) {
    static std::mt19937_64 generator;
    std::vector<std::uint8_t> deck(count);
    std::iota(deck.begin(), deck.end(), 0);
    while (times--)
        std::shuffle(deck.begin(), deck.end(), generator);
    return deck[0];
}
