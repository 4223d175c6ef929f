// One draw of a chain: it adapts if it is asked to, roams on, and gives a graph that is on target.
#pragma once

#include <optional>

#include "core/progress.hpp"
#include "rewiring/chain.hpp"

namespace cliquenet {

struct Stride {
    std::uint64_t n_adapting = 0; // Steps of warm-up.
    std::uint64_t n_steps = 0;    // Reversible steps, after those.
    std::uint64_t patience = 0;   // The work that a landing may take.
};

struct Draw {
    std::optional<Wiring> graph; // None if the landing missed.
    Position position;           // Where the chain goes on from.
    Tallies tallies{};
    std::uint64_t work = 0;
    std::uint64_t work_to_land = 0;       // A part of that.
    std::size_t stalled_size = 0;         // Of a landing that missed.
    std::vector<std::uint64_t> n_regrown; // By size, as adapt() gives it.
};

// Progress is in work.
Draw draw(const Position& start, const Kept& kept, Stride stride, std::uint64_t seed,
          Progress& progress);

} // namespace cliquenet
