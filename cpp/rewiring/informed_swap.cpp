#include "rewiring/edge_moves.hpp"

namespace cliquenet {
namespace {

double weight(std::size_t n_triangles) {
    const double root = 1 + static_cast<double>(n_triangles);
    return 1 / (root * root);
}

// The chance that an opening goes on with this edge as its partner.
double weakness(const State& state, std::size_t n_triangles) {
    return std::min(1.0, weight(n_triangles) / weight(state.tuning.weak));
}

// Weighing takes a pass over both lists, which a hub makes long. No swap changes a degree.
bool is_affordable(State& state, Vertex a, Vertex d) {
    return state.passes(Settings::mean_work / 16 / (state.graph.degree(a) + state.graph.degree(d)));
}

struct Choice {
    End end = 0;
    double chance = 0; // 0 if there was nothing to choose, or the sieve rejects it.
};

// One of a's edges to the vertices that d is not adjacent to, by weight. The sieve would reject the
// move later if a and d share too many, so there is no choice then.
Choice choose_edge(State& state, Vertex a, Vertex d, Move& move) {
    const ChainGraph& graph = state.graph;
    std::vector<End>& own = move.ends;
    own.resize(graph.degree(a));
    std::size_t n_own = 0;
    graph.with_row(d, [&](const ChainGraph::Word* bits) {
        for (std::size_t i = 0; i < own.size(); ++i) {
            own[n_own] = graph.end_at(a, i);
            n_own += 1 - ChainGraph::bit_of(bits, graph.neighbours(a)[i]);
        }
    });
    graph.charge(2 * own.size());
    if (own.size() - n_own > move.max_depth) {
        return {};
    }
    own.resize(n_own);
    graph.charge(2 * n_own);
    double total = 0;
    for (const End end : own) {
        total += weight(state.triangles[end]);
    }
    double rest = state.random.real_below(total);
    for (const End end : own) {
        const double share = weight(state.triangles[end]);
        rest -= share;
        if (rest < 0) {
            return {end, state.triangles[end] > move.max_weak ? 0 : share / total};
        }
    }
    return {};
}

// The chance that choose_edge would take ab, once that has replaced ad.
double chance_once_opened(const State& state, const Gap& ab, Vertex a, Vertex d) {
    const ChainGraph& graph = state.graph;
    const Vertex b = ab.u == a ? ab.v : ab.u;
    double total = weight(ab.common.size());
    for (std::size_t i = 0; i < graph.degree(a); ++i) {
        if (const Vertex w = graph.neighbours(a)[i]; w != d && !graph.adjacent(w, d)) {
            total += weight(state.triangles[graph.end_at(a, i)] + graph.adjacent(w, b));
        }
    }
    graph.charge(std::size_t{3} * graph.degree(a));
    return weight(ab.common.size()) / total;
}

double chance_of_closing_again(const State& state, const Move& move) {
    const Gap& ad = move.gaps[0];
    return chance_once_opened(state, move.gaps[3], ad.u, ad.v) *
           chance_once_opened(state, move.gaps[2], ad.v, ad.u);
}

// How much more often ad is opened with cb than closed to give cb, if its edges are sure choices.
double odds_of_opening(const State& state, End end, const Gap& ad, const Gap& cb) {
    return Settings::openings_per_closing * weakness(state, cb.common.size()) /
           state.arena.n_ends_like(end, cb.u) / closeness(state.graph, ad);
}

} // namespace

bool close_hole(State& state, End end, Move& move) {
    const Vertex a = state.graph.owner(end);
    const Vertex d = state.random_neighbour(state.graph.far_vertex(end));
    if (a == d || state.graph.adjacent(a, d) || !is_affordable(state, a, d)) {
        return false;
    }
    const Choice ab = choose_edge(state, a, d, move);
    const Choice dc = ab.chance == 0 ? ab : choose_edge(state, d, a, move);
    if (dc.chance == 0 || !swap_with(state, ab.end, opposite(dc.end), move)) {
        return false;
    }
    move.odds =
        odds_of_opening(state, ab.end, move.coming()[1], move.coming()[0]) / ab.chance / dc.chance;
    return true;
}

bool open_hole(State& state, End end, Move& move) {
    if (state.triangles[end] == 0 || state.triangles[end] > move.max_depth) {
        return false;
    }
    const ChainGraph& graph = state.graph;
    const Vertex a = graph.owner(end);
    const End partner = state.arena.random_end(end, a, state.random);
    if (!state.passes(weakness(state, state.triangles[partner]))) {
        return false;
    }
    const Vertex d = graph.far_vertex(end);
    if (graph.adjacent(a, graph.owner(partner)) || graph.adjacent(graph.far_vertex(partner), d) ||
        !is_affordable(state, a, d) || !swap_with(state, end, partner, move) ||
        std::max(move.coming()[0].common.size(), move.coming()[1].common.size()) > move.max_weak) {
        return false;
    }
    move.odds = 1 / odds_of_opening(state, end, move.going()[0], move.going()[1]);
    move.costly_factor = chance_of_closing_again;
    return true;
}

} // namespace cliquenet
