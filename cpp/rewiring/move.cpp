#include "rewiring/move.hpp"

namespace cliquenet {

// The sieve goes by the deepest edge, before or after, so it treats a move and its reverse alike.
// Each edge is looked at only if the move has passed those before it.
bool set_out(State& state, Move& move, Vertex v, std::initializer_list<End> ends) {
    const ChainGraph& graph = state.graph;
    const Vertex u = graph.owner(*ends.begin());
    const auto passes_at = [&](std::size_t depth) {
        move.depth = std::max(move.depth, static_cast<Vertex>(depth));
        return depth <= move.max_depth;
    };
    const auto target = [&](End end) { return graph.owner(end) == u ? v : u; };
    move.depth = 0;
    if (!state.arena.are_of_one_kind(*ends.begin(), *std::rbegin(ends))) {
        return false;
    }
    for (const End end : ends) {
        const Vertex far = graph.far_vertex(end);
        if (!passes_at(state.triangles[end]) || far == target(end) ||
            graph.adjacent(far, target(end))) {
            return false;
        }
    }
    if (!state.arena.are_in_one_part(u, v)) {
        return false;
    }
    move.u = u;
    move.v = v;
    move.ends = ends;
    move.odds = 1;
    move.costly_factor = nullptr;
    move.is_twist = false;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const End end = move.ends[i];
        Gap& coming = move.coming()[i];
        coming.u = target(end);
        coming.v = graph.far_vertex(end);
        if (!state.kept.cliques) {
            continue;
        }
        graph.find_common_neighbours(coming.u, coming.v, coming.common);
        // The edges that go take their triangles with them.
        const Vertex other_far = graph.far_vertex(move.ends[ends.size() - 1 - i]);
        std::erase_if(coming.common,
                      [&](Vertex w) { return w == graph.owner(end) || w == other_far; });
        if (!passes_at(coming.common.size())) {
            return false;
        }
    }
    for (std::size_t i = 0; i < ends.size(); ++i) {
        Gap& going = move.going()[i];
        going.u = graph.owner(move.ends[i]);
        going.v = graph.far_vertex(move.ends[i]);
        going.common.clear();
        if (state.triangles[move.ends[i]] != 0) {
            graph.find_common_neighbours(going.u, going.v, going.common);
        }
    }
    return true;
}

bool Move::begin_twist(const State& state, Vertex first, Vertex second) {
    u = gaps[0].u = first;
    v = gaps[0].v = second;
    gaps[0].common.clear();
    ends.clear();
    odds = 1;
    costly_factor = nullptr;
    is_twist = true;
    return u != v && state.arena.are_in_one_part(u, v);
}

void toggle(ChainGraph& graph, const Move& move) {
    for (const End end : move.ends) {
        graph.move(end, graph.owner(end) == move.u ? move.v : move.u);
    }
}

double closeness(const ChainGraph& graph, const Gap& gap) {
    double sum = 0;
    for (const Vertex w : gap.common) {
        sum += 1.0 / graph.degree(w);
    }
    return sum;
}

} // namespace cliquenet
