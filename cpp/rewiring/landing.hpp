// Brings the histogram of a roaming chain back to its target, by the chain's own reversible moves.
//
// It goes from the largest loose size down: that size's spring is tightened, and the size is frozen
// once it is on target. Tightening all at once would leave the chain stuck a few cliques off.
#pragma once

#include "rewiring/chain.hpp"

namespace cliquenet {

// Returns whether the histogram is exact again within so much work. It uses up the chain's tuning,
// whose largest loose size is then the one that did not land.
bool land(Chain& chain, std::uint64_t patience);

} // namespace cliquenet
