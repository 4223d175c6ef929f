// A proposal. In every move, some edges pass between two vertices u and v.
#pragma once

#include <array>

#include "rewiring/state.hpp"

namespace cliquenet {

struct Move {
    Vertex u = 0;
    Vertex v = 0;
    std::vector<End> ends; // Each at u or v, from where it goes to the other.
    double odds = 1;       // How much more often the reverse is proposed.
    // A further factor of those odds, if any. It is at most 1, so most moves fail without it.
    double (*costly_factor)(const State&, const Move&) = nullptr;

    // A twist has one gap, uv. Any other move has one or two edges, and a gap for each before the
    // move, followed by one for each after it.
    bool is_twist = false;
    std::array<Gap, 4> gaps;
    Vertex depth = 0;             // The most triangles that one of those edges lies in.
    Vertex max_depth = no_vertex; // What the sieve lets through this time.
    // A move that breaks two cliques, or mends two, is nearly always rejected. So far, closing and
    // informed swaps give up or make only one edge in more triangles than this.
    Vertex max_weak = no_vertex;

    [[nodiscard]] std::span<Gap> going() { return {gaps.data(), ends.size()}; }
    [[nodiscard]] std::span<Gap> coming() { return {gaps.data() + ends.size(), ends.size()}; }

    // With no ends yet. Returns false if the two vertices cannot trade any.
    bool begin_twist(const State& state, Vertex first, Vertex second);
};

// Sets out the move of one end to v, or of two ends to each other's vertices. Returns false if it
// would make a loop, a repeat or a forbidden edge, or is sieved out. It leaves the graph as it is.
bool set_out(State& state, Move& move, Vertex v, std::initializer_list<End> ends);

// Makes the move, or unmakes it, in the graph alone.
void toggle(ChainGraph& graph, const Move& move);

// How many walks of two steps join the gap's ends, each weighted by the chance of its second step.
double closeness(const ChainGraph& graph, const Gap& gap);

} // namespace cliquenet
