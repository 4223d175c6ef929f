#include "generate/swap_judge.hpp"

#include <algorithm>

namespace cliquenet {

bool keeps_simple(const MutableGraph& graph, const Swap& swap) {
    const auto [a, b, c, d] = swap;
    return a != d && c != b && !graph.adjacent(a, d) && !graph.adjacent(c, b);
}

void apply(MutableGraph& graph, const Swap& swap) {
    graph.remove_edge(swap.a, swap.b);
    graph.remove_edge(swap.c, swap.d);
    graph.add_edge(swap.a, swap.d);
    graph.add_edge(swap.c, swap.b);
}

// At its own step, no edge of the swap has one of the four vertices as a common neighbour: that
// would take an edge already removed, or one not yet added. So the common neighbours, and the
// edges among them, can be read off the graph without changing it.
Vertices SwapJudge::common_neighbours(Edge step, const Swap& swap, std::vector<Vertex>& storage) {
    graph_.find_common_neighbours(step.u, step.v, storage);
    std::erase_if(storage, [&](Vertex w) {
        return w == swap.a || w == swap.b || w == swap.c || w == swap.d;
    });
    pacer_.advance(std::min(graph_.degree(step.u), graph_.degree(step.v)));
    return storage;
}

bool SwapJudge::keeps_cliques(const Swap& swap) {
    const Vertices around_ad = common_neighbours({swap.a, swap.d}, swap, common_[0]);
    const Vertices around_cb = common_neighbours({swap.c, swap.b}, swap, common_[1]);
    const bool closes_triangle = !around_ad.empty() || !around_cb.empty();
    const bool opens_triangle = graph_.has_common_neighbour(std::array{swap.a, swap.b}) ||
                                graph_.has_common_neighbour(std::array{swap.c, swap.d});
    if (!closes_triangle || !opens_triangle) {
        return closes_triangle == opens_triangle;
    }
    return largest_cliques_match(swap, around_ad, around_cb) && recount(swap).is_zero();
}

bool SwapJudge::largest_cliques_match(const Swap& swap, Vertices around_ad, Vertices around_cb) {
    std::size_t largest = 0;
    std::int64_t surplus = 0;
    for (const Vertices around : {around_ad, around_cb}) {
        cliques_.for_each(around, [&](std::size_t size) {
            surplus = size > largest ? 1 : surplus + (size == largest);
            largest = std::max(largest, size);
            return true;
        });
    }
    const auto loses_no_more = [&](Edge removed) {
        return cliques_.for_each(common_neighbours(removed, swap, common_[2]),
                                 [&](std::size_t size) {
                                     surplus -= size == largest;
                                     return size <= largest && surplus >= 0;
                                 });
    };
    return loses_no_more({swap.a, swap.b}) && loses_no_more({swap.c, swap.d}) && surplus == 0;
}

const CliqueChange& SwapJudge::recount(const Swap& swap) {
    const auto [a, b, c, d] = swap;
    change_.clear();
    for (const Edge removed : {Edge{a, b}, Edge{c, d}}) {
        graph_.remove_edge(removed.u, removed.v);
        count_addition(removed, -1);
    }
    for (const Edge added : {Edge{a, d}, Edge{c, b}}) {
        count_addition(added, +1);
        graph_.add_edge(added.u, added.v);
    }
    apply(graph_, {a, d, c, b});
    return change_;
}

// Requires the edge to be absent.
void SwapJudge::count_addition(Edge edge, int sign) {
    graph_.find_common_neighbours(edge.u, edge.v, common_[2]);
    cliques_.for_each(common_[2], [&](std::size_t size) {
        change_.add(size + 2, sign);
        for (const Vertex end : {edge.u, edge.v}) {
            if (!cliques_.is_extended(end)) {
                change_.add(size + 1, -sign);
            }
        }
        return true;
    });
}

} // namespace cliquenet
