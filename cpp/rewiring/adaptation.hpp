// The warm-up of a chain, which tunes itself from what it observes. It is not reversible meanwhile,
// so no draw comes from these steps.
//
// Most graphs near the real one have fewer large cliques. So each spring is tilted until its offset
// is zero on average: the graphs on the way are then like those on target, and a landing is short.
#pragma once

#include "rewiring/chain.hpp"

namespace cliquenet {

// A tuning that loosens the sizes from 2 to this one, and has learned nothing yet.
Tuning untuned(std::size_t largest_loose);

// Returns, by size, how often the count rose from below its target to above it, which shows that
// new cliques of that size grow. A graph that comes back by itself may have no room for
// those, so there a return to the target counts.
std::vector<std::uint64_t> adapt(Chain& chain, std::uint64_t n_steps);

} // namespace cliquenet
