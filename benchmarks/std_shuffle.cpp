// The usual way to shuffle in C++.
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <random>

extern "C" int shuffle_often(int times) {
    static std::mt19937_64 generator;
    std::array<std::uint8_t, 52> deck;
    std::iota(deck.begin(), deck.end(), 0);
    while (times--)
        std::shuffle(deck.begin(), deck.end(), generator);
    return deck[0];
}
