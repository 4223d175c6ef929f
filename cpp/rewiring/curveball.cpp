#include "rewiring/edge_moves.hpp"

namespace cliquenet {

bool trade_neighbours(State& state, End /*unused*/, Move& move) {
    const ChainGraph& graph = state.graph;
    const auto [u, v] = state.arena.random_peers(state.random);
    const std::size_t n_ends = graph.degree(u) + graph.degree(v);
    // Hubs trade more seldom, so that a step takes about the same time on every graph.
    if (!state.passes(2 * Settings::usual_gift / static_cast<double>(n_ends + 1)) ||
        !move.begin_twist(state, u, v)) {
        return false;
    }
    const auto gather = [&](Vertex owner, Vertex other) {
        for (std::size_t i = 0; i < graph.degree(owner); ++i) {
            if (const Vertex w = graph.neighbours(owner)[i];
                w != other && !graph.adjacent(w, other)) {
                move.ends.push_back(graph.end_at(owner, i));
            }
        }
    };
    gather(u, v);
    std::size_t n_left_for_u = move.ends.size();
    gather(v, u);
    std::size_t n_left = move.ends.size();
    std::size_t n_moved = 0;
    for (const End end : move.ends) {
        const bool is_for_u = state.random.below(n_left--) < n_left_for_u;
        n_left_for_u -= is_for_u;
        move.ends[n_moved] = end;
        n_moved += is_for_u != (graph.owner(end) == u);
    }
    move.ends.resize(n_moved);
    graph.charge(4 * n_ends);
    return n_moved > 0;
}

} // namespace cliquenet
