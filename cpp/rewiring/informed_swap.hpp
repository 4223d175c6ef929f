// Informed swaps. A hole ad in a clique closes only by a swap in which a and d each give up an edge
// that lies in few triangles, and uniform choices seldom find those.
//
// An edge in t triangles has the weight 1/(1 + t)². The two moves are each other's reverse, and
// openings must be proposed Settings::openings_per_closing times as often.
#pragma once

#include "rewiring/move.hpp"

namespace cliquenet {

// d is two steps from a, which owns the end. Of their edges to vertices that the other lacks, ab
// and dc are drawn by weight, and become ad and cb.
bool close_hole(State& state, End end, Move& move);

// The edge ad of this end, and a weak edge cb, become ab and dc.
bool open_hole(State& state, End end, Move& move);

} // namespace cliquenet
