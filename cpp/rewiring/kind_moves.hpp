// What swaps cannot do once ends have kinds. Each leaves a uniform draw uniform.
#pragma once

#include "rewiring/arena.hpp"

namespace cliquenet {

// Changes kinds and no edge. A walk leaves its vertices by ends of two kinds in turn, until it
// meets itself. At each vertex of that cycle, the two ends then exchange their kinds. That reverses
// a directed cycle, and lets pairs of edges trade places in a dense graph. The reverse walks the
// cycle backwards, with the same choices at each vertex.
Wiring turn_cycles(Wiring wiring, std::uint64_t n_walks, Random& random);

// Swaps may pass through loops and repeats for a while, and count if they end on a simple graph
// that keeps what is to be kept. That joins all the graphs, which swaps and cycles do not. Only a
// tiny graph needs it, or can afford it: the memory is quadratic in the edges.
Wiring take_detours(const Wiring& wiring, const Kept& kept, std::uint64_t n_detours,
                    Random& random);

} // namespace cliquenet
