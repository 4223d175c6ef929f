#include "rewiring/judge.hpp"

namespace cliquenet {
namespace {

template <class Look> auto without_edges(ChainGraph& graph, const Move& move, Look look) {
    for (const End end : move.ends) {
        graph.detach(end);
    }
    const auto found = look();
    for (const End end : move.ends) {
        graph.attach(end, graph.owner(end), graph.far_vertex(end));
    }
    return found;
}

} // namespace

Verdict Judge::judge(Move& move) {
    double odds = move.odds;
    is_counted_ = false;
    if (state_.kept.cliques) {
        if (const Outcome outcome = count(move); outcome != Outcome::counted) {
            return outcome == Outcome::over_limit ? Verdict::over_limit : Verdict::rejected;
        }
        is_counted_ = true;
        odds *= state_.springs.odds(counter_.change());
    }
    const double luck = state_.random.real_below(1);
    if (luck < odds && move.costly_factor != nullptr) {
        odds *= move.costly_factor(state_, move);
    }
    return luck < odds && stays_connected(move) ? Verdict::accepted : Verdict::rejected;
}

// The limit is random so that no edge is frozen for good by the mere cost of counting it.
EdgeChange::Outcome Judge::count(Move& move) {
    const double limit = state_.tuning.usual_work / (1 - state_.random.real_below(1));
    counter_.reset(static_cast<std::uint64_t>(std::min(Settings::max_work, limit)));
    return move.is_twist ? count_twist(move) : count_edges(move);
}

// No edge of a move has an end of another as a common neighbour, so each can be counted by itself
// in the graph without them all. The side that looks cheaper goes first. A clique on the other side
// that is larger than any there cannot be cancelled, so if it must stay exact, the count ends.
EdgeChange::Outcome Judge::count_edges(Move& move) {
    const auto depth = [](std::span<const Gap> gaps) {
        return std::max(gaps.front().common.size(), gaps.back().common.size());
    };
    const bool coming_first = depth(move.coming()) < depth(move.going());
    return without_edges(state_.graph, move, [&] {
        std::size_t max_size = SizeChange::max_size;
        for (const bool is_coming : {coming_first, !coming_first}) {
            for (Gap& gap : is_coming ? move.coming() : move.going()) {
                const Outcome outcome = counter_.count(gap, is_coming ? 1 : -1, max_size);
                if (outcome != Outcome::counted) {
                    return outcome;
                }
            }
            max_size = std::max(state_.tuning.largest_loose, counter_.change().largest());
        }
        return Outcome::counted;
    });
}

// With uv added, the histogram is the same before and after.
EdgeChange::Outcome Judge::count_twist(Move& move) {
    ChainGraph& graph = state_.graph;
    Gap& gap = move.gaps[0];
    const bool isolates = graph.degree(move.u) <= move.ends.size() || graph.degree(move.v) == 0;
    if (graph.adjacent(move.u, move.v) || (gap.common.empty() && !isolates)) {
        return Outcome::counted;
    }
    Outcome outcome = counter_.count(gap, 1);
    if (outcome == Outcome::counted) {
        toggle(graph, move);
        outcome = counter_.count(gap, -1);
        toggle(graph, move);
    }
    return outcome;
}

// Every vertex of the component still reaches u or v.
bool Judge::stays_connected(const Move& move) {
    if (!state_.kept.components) {
        return true;
    }
    ChainGraph& graph = state_.graph;
    if (move.is_twist) {
        toggle(graph, move);
        const bool is_connected = reach_.connects(move.u, move.v);
        toggle(graph, move);
        return is_connected;
    }
    const Vertex b = graph.far_vertex(move.ends[0]);
    const Vertex d = move.ends.size() == 2 ? graph.far_vertex(move.ends[1]) : no_vertex;
    return without_edges(graph, move, [&] { return reach_.would_rejoin(move.u, b, move.v, d); });
}

void Judge::commit(Move& move) {
    if (is_counted_) {
        state_.springs.commit(counter_.change());
    }
    if (move.is_twist) {
        pass_shared_triangles(move);
    } else {
        for (std::size_t i = 0; i < move.ends.size(); ++i) {
            const Gap& going = move.going()[i];
            const Gap& coming = move.coming()[i];
            state_.triangles.add_to_sides(going.u, going.v, going.common, -1);
            state_.triangles.add_to_sides(coming.u, coming.v, coming.common, 1);
            state_.triangles[move.ends[i]] = static_cast<Vertex>(coming.common.size());
        }
    }
    toggle(state_.graph, move);
}

// A twisted edge takes its triangles along, so only the edges to the shared neighbours change.
void Judge::pass_shared_triangles(const Move& move) {
    const ChainGraph& graph = state_.graph;
    for (const Vertex shared : move.gaps[0].common) {
        int to_v = 0;
        for (const End end : move.ends) {
            if (graph.adjacent(graph.far_vertex(end), shared)) {
                to_v += graph.owner(end) == move.u ? 1 : -1;
            }
        }
        if (to_v != 0) {
            state_.triangles[graph.end_between(move.u, shared)] -= to_v;
            state_.triangles[graph.end_between(move.v, shared)] += to_v;
        }
    }
    graph.charge(2 * move.gaps[0].common.size() * move.ends.size());
}

} // namespace cliquenet
