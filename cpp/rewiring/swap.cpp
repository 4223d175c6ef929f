#include "rewiring/edge_moves.hpp"

namespace cliquenet {
namespace {

// In proportion to how often far and closing swaps together propose to fill these gaps.
double appeal(const State& state, End end, std::span<const Gap> gaps) {
    const ChainGraph& graph = state.graph;
    double sum = 0;
    for (const Gap& gap : gaps) {
        sum += 1.0 / state.arena.n_ends_like(end, gap.u) +
               closeness(graph, gap) / graph.degree(gap.u) / graph.degree(gap.v);
    }
    return sum;
}

bool swap_far_or_closing(State& state, End first, End second, Move& move) {
    if (std::min(state.triangles[first], state.triangles[second]) > move.max_weak ||
        !swap_with(state, first, second, move) ||
        std::min(move.coming()[0].common.size(), move.coming()[1].common.size()) > move.max_weak) {
        return false;
    }
    move.odds = appeal(state, first, move.going()) / appeal(state, first, move.coming());
    return true;
}

} // namespace

bool swap_with(State& state, End first, End second, Move& move) {
    return set_out(state, move, state.graph.owner(second), {first, second});
}

bool swap_far(State& state, End first, Move& move) {
    const End second = state.arena.random_end(first, state.graph.owner(first), state.random);
    return swap_far_or_closing(state, first, second, move);
}

bool swap_closing(State& state, End first, Move& move) {
    const ChainGraph& graph = state.graph;
    const Vertex apex = state.random_neighbour(graph.owner(first));
    const End second = opposite(state.random_end_at(state.random_neighbour(apex)));
    const bool takes_a_side = apex == graph.far_vertex(first) || apex == graph.owner(second);
    return !takes_a_side && swap_far_or_closing(state, first, second, move);
}

bool swap_near(State& state, End first, Move& move) {
    const End second = state.random_end_at(state.random_near(state.graph.owner(first)));
    return swap_with(state, first, second, move);
}

} // namespace cliquenet
