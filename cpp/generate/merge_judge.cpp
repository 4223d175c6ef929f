#include "generate/merge_judge.hpp"

#include <algorithm>
#include <iterator>

namespace cliquenet {
namespace {

constexpr std::uint8_t near_small = 1; // The smaller vertex and its neighbours.
constexpr std::uint8_t near_large = 2;
constexpr std::uint8_t near_both = near_small | near_large;

} // namespace

MergeJudge::MergeJudge(const MutableGraph& graph)
    : graph_(graph), cliques_(graph), marks_(filled<std::uint8_t>(graph.n_vertices(), 0)) {}

void MergeJudge::look_at(Vertex u, Vertex v) {
    small_ = graph_.degree(u) <= graph_.degree(v) ? u : v;
    large_ = small_ == u ? v : u;
    graph_.find_common_neighbours(u, v, common_);

    for (const Vertex w : marked_) {
        marks_[w] = 0;
    }
    marked_.assign(graph_.neighbours(small_).begin(), graph_.neighbours(small_).end());
    marked_.push_back(small_);
    for (const Vertex w : marked_) {
        marks_[w] = near_small;
    }
    for (const Vertex w : common_) {
        marks_[w] = near_both;
    }
    pacer_.advance(marked_.size());
}

// Calls visit(a, b) until it returns false, with a beside the smaller vertex. Returns whether all
// were visited. The middle step of small – a – b – large is taken from whichever side is shorter.
template <class Visit> bool MergeJudge::for_each_bridge(Visit visit) {
    for (const Vertex a : graph_.neighbours(small_)) {
        if (marks_[a] == near_both) {
            continue;
        }
        const auto [scanned, asked] =
            graph_.degree(a) <= graph_.degree(large_) ? std::pair(a, large_) : std::pair(large_, a);
        pacer_.advance(graph_.degree(scanned));
        for (const Vertex b : graph_.neighbours(scanned)) {
            if (marks_[b] == 0 && graph_.adjacent(b, asked) && !visit(a, b)) {
                return false;
            }
        }
    }
    return true;
}

bool MergeJudge::has_bridge() {
    return !for_each_bridge([](Vertex, Vertex) { return false; });
}

bool MergeJudge::has_doomed_clique() {
    return !common_.empty() && !cliques_.for_each(common_, [&](std::size_t) {
        return cliques_.is_extended(small_) && cliques_.is_extended(large_);
    });
}

bool MergeJudge::are_far_apart(Vertex u, Vertex v) {
    look_at(u, v);
    return common_.empty() && !has_bridge();
}

bool MergeJudge::keeps_cliques(Vertex u, Vertex v) {
    look_at(u, v);
    const bool bridged = has_bridge();
    if (bridged != has_doomed_clique()) {
        return false;
    }
    return !bridged || recount(u, v).is_zero();
}

const CliqueChange& MergeJudge::recount(Vertex u, Vertex v) {
    ++n_recounts_;
    look_at(u, v);
    std::vector<Vertex> region = common_;
    for_each_bridge([&](Vertex a, Vertex b) {
        region.insert(region.end(), {a, b});
        return true;
    });
    std::ranges::sort(region);
    region.erase(std::ranges::unique(region).begin(), region.end());

    change_.clear();
    cliques_.for_each(region, [&](std::size_t size) {
        if (!cliques_.is_extended(u) && !cliques_.is_extended(v)) {
            change_.add(size + 1, +1); // A clique of the merged vertex.
            if (!cliques_.is_extended()) {
                change_.add(size, -1); // It was maximal by itself.
            }
        }
        return true;
    });
    for (const Vertex end : {u, v}) {
        std::vector<Vertex> near;
        std::ranges::copy_if(region, std::back_inserter(near),
                             [&](Vertex w) { return graph_.adjacent(w, end); });
        cliques_.for_each(near, [&](std::size_t size) {
            if (!cliques_.is_extended(end)) {
                change_.add(size + 1, -1);
            }
            return true;
        });
    }
    return change_;
}

} // namespace cliquenet
