// Curveball trades (Strona and others, 2014; Carstens, Berger and Strona, 2018): two vertices deal
// out anew the neighbours that only one of them has. That keeps the degrees, and is never rejected,
// so it mixes where nearly every swap would repeat an edge.
#pragma once

#include "rewiring/move.hpp"

namespace cliquenet {

// The two vertices are often of like degree: a hub, or a leaf of one, has nothing to trade with
// most others. Their choice depends on the degrees alone, so the proposal is symmetric.
bool trade_neighbours(State& state, End /*unused*/, Move& move);

} // namespace cliquenet
