// Draws the kind of each move and the depth that it may have, and sets the move out.
//
// A family is one kind of move that is its own reverse, or two that are each other's. Any mix of
// families is reversible.
#pragma once

#include <string_view>

#include "rewiring/twist.hpp"

namespace cliquenet {

class Proposer {
public:
    static constexpr std::size_t n_families = 10;
    static constexpr std::size_t n_kinds = 2 * n_families; // Family f has the kinds 2f and 2f + 1.

    static std::string_view name_of(std::size_t kind); // Empty if there is no such kind.

    Proposer(State& state, Move& move);

    // After a change to the tuning's sieve; or to propose informed swaps so many times as often.
    void deal(std::size_t emphasis = 1);
    bool propose(); // Returns whether it has found a move.

    [[nodiscard]] std::size_t last_kind() const { return kind_; }

private:
    State& state_;
    Move& move_;
    Twister twister_;
    std::vector<std::uint8_t> kinds_;      // Each as often as it is to be drawn...
    std::array<Vertex, 256> max_depths_{}; // ...and each depth as often as the sieve ends there.
    std::size_t kind_ = 0;
};

} // namespace cliquenet
