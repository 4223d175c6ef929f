// Brings the histogram of a roaming chain back to its target, by the chain's own reversible moves.
//
// It goes from the largest loose size down: that size's spring is tightened, and the size is frozen
// once it is on target. That fixes its overlaps while the smaller counts are still off, which is a
// bias. So as many sizes should land together as can.
#pragma once

#include "rewiring/chain.hpp"

namespace cliquenet {

// The sizes up to `together` land last, and at once. Returns 0 if the histogram is exact again
// within so much work, and else the size that did not land.
std::size_t land(Chain& chain, std::size_t together, std::uint64_t patience);

} // namespace cliquenet
