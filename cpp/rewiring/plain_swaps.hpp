// Uniform swaps that keep each vertex's ends of each kind, and nothing else.
//
// Why it is fast: the graph is only an array of edges and a hash set of them, and the edges and
// hash slots of each swap are fetched while earlier swaps are made.
#pragma once

#include "core/random.hpp"
#include "rewiring/wiring.hpp"

namespace cliquenet {

struct Swapped {
    Wiring graph;
    std::uint64_t n_accepted = 0;
};

// Requires an edge.
Swapped swap_plainly(const Wiring& start, std::uint64_t n_proposals, Random& random);

} // namespace cliquenet
