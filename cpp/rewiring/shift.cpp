#include "rewiring/edge_moves.hpp"

namespace cliquenet {
namespace {

bool shift_far_or_closing(State& state, End end, Vertex c, Move& move) {
    if (!set_out(state, move, c, {end})) {
        return false;
    }
    // In proportion to how often far and closing shifts together propose to fill the gap.
    const auto appeal = [&](const Gap& gap) {
        return 1.0 / state.arena.n_vertices_near(c) +
               closeness(state.graph, gap) / state.graph.degree(gap.v);
    };
    move.odds = appeal(move.going()[0]) / appeal(move.coming()[0]);
    return true;
}

} // namespace

bool shift_far(State& state, End end, Move& move) {
    const Vertex c = state.arena.random_vertex(state.graph.owner(end), state.random);
    return shift_far_or_closing(state, end, c, move);
}

bool shift_closing(State& state, End end, Move& move) {
    const Vertex apex = state.random_neighbour(state.graph.far_vertex(end));
    const bool takes_a_side = apex == state.graph.owner(end);
    return !takes_a_side && shift_far_or_closing(state, end, state.random_neighbour(apex), move);
}

bool shift_near(State& state, End end, Move& move) {
    const ChainGraph& graph = state.graph;
    const Vertex step = state.random_neighbour(graph.owner(end));
    const bool can_walk_back = step != graph.far_vertex(end);
    if (!can_walk_back || !set_out(state, move, state.walk_on(step), {end})) {
        return false;
    }
    move.odds = graph.degree(move.u) / (graph.degree(move.v) + 1.0);
    return true;
}

} // namespace cliquenet
