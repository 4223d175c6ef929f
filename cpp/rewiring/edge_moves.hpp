// The moves that pass single edges. Each starts from a's end of ab, and returns whether it has
// found a move. Each family has a file of its own.
#pragma once

#include "rewiring/move.hpp"

namespace cliquenet {

// Swaps keep every degree: ab and cd become cb and ad. Here the second edge is given.
bool swap_with(State& state, End first, End second, Move& move);
// It is drawn uniformly, or so that ad closes a triangle. Uniform swaps break triangles far more
// often than they make one, and closing swaps undo that at the same pace. The two are each other's
// reverse, so they are reversible only when proposed equally often.
bool swap_far(State& state, End first, Move& move);
bool swap_closing(State& state, End first, Move& move);
// c is one or two steps from a, so both edges tend to stay in their cliques. A swap changes neither
// the degrees nor the common neighbours of a and c, so the proposal is symmetric.
bool swap_near(State& state, End first, Move& move);

// Informed swaps. A hole ad in a clique closes only by a swap in which a and d each give up an edge
// that lies in few triangles, and uniform choices seldom find those. So d is two steps from a, and
// of their edges to vertices that the other lacks, one in t triangles has the weight 1/(1 + t)².
bool close_hole(State& state, End end, Move& move);
// The reverse, which must be proposed Settings::openings_per_closing times as often: the edge ad of
// this end, and a weak edge cb, become ab and dc.
bool open_hole(State& state, End end, Move& move);

// Shifts, for free degrees: ab becomes cb. c is drawn as it is for the swap of the same name.
bool shift_far(State& state, End end, Move& move);
bool shift_closing(State& state, End end, Move& move);
bool shift_near(State& state, End end, Move& move);

// A Curveball trade (Strona and others, 2014): two vertices deal out anew the neighbours that only
// one of them has. That keeps the degrees, and mixes where nearly every swap would repeat an edge.
// The two are often of like degree, since a hub, or a leaf of one, has nothing to trade with most
// others. Their choice depends on the degrees alone, so the proposal is symmetric.
bool trade_neighbours(State& state, End /*unused*/, Move& move);

} // namespace cliquenet
