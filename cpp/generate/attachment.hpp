// The attachment rules of growth. Each gives:
//   weight(v)       k^γ;
//   draw()          a vertex of the whole graph, with probability proportional to its weight;
//   propose(y)      the same from some superset of y's neighbours, or no_vertex;
//   update(clique)  to be called once a clique's degrees have changed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/random.hpp"
#include "generate/degree_weights.hpp"
#include "generate/growing_graph.hpp"

namespace cliquenet {

// Uniform draws from a range that grows, made early so that their memory can be prefetched. They
// come from a slightly wider range, and one that is still out of range at its turn is skipped.
class EarlyDraws {
public:
    static constexpr std::size_t depth = 32;

    EarlyDraws(std::uint64_t final_size, Random& random)
        : final_size_(final_size), random_(random) {}

    // Calls on_advance() each time the queue moves.
    template <class OnAdvance> std::uint64_t next(std::uint64_t size, OnAdvance on_advance) {
        if (size > range_) [[unlikely]] {
            range_ = std::min(final_size_, size + size / 32);
            std::ranges::generate(queue_, [&] { return random_.below(range_); });
        }
        while (true) {
            const std::uint64_t drawn = queue_[front_ % depth];
            queue_[front_++ % depth] = random_.below(range_);
            on_advance();
            if (drawn < size) [[likely]] {
                return drawn;
            }
        }
    }

    [[nodiscard]] std::uint64_t peek(std::size_t ahead) const {
        return queue_[(front_ + ahead) % depth];
    }

private:
    std::uint64_t final_size_;
    Random& random_;
    std::uint64_t range_ = 0;
    std::size_t front_ = 0;
    std::array<std::uint64_t, depth> queue_{};
};

inline Vertex uniform_neighbour(const GrowingGraph& graph, Vertex v, Random& random) {
    const Vertices parents = graph.parents(v);
    const std::size_t i = random.below(graph.degree(v));
    return i < parents.size() ? parents[i] : graph.children(v)[i - parents.size()];
}

// γ = 1: a uniform endpoint of an edge is a vertex drawn in proportion to its degree.
class PreferentialAttachment {
public:
    PreferentialAttachment(const GrowingGraph& graph, Random& random)
        : graph_(graph), draws_(graph.final_n_endpoints(), random),
          proposals_(graph.final_n_endpoints(), random) {}

    [[nodiscard]] std::uint64_t weight(Vertex v) const { return graph_.degree(v); }

    Vertex draw() {
        return next(draws_, [&](Vertex soon) {
            graph_.prefetch_parents(soon);
            graph_.prefetch_children(soon);
        });
    }

    Vertex propose(Vertex /*y*/) {
        return next(proposals_, [&](Vertex soon) { graph_.prefetch_parents(soon); });
    }

    void update(Vertices /*clique*/) {}

private:
    // Each stage of the pipeline reads what the one before it fetched.
    template <class PrefetchLists> Vertex next(EarlyDraws& draws, PrefetchLists prefetch_lists) {
        const auto upcoming = [&](std::size_t ahead) {
            return graph_.endpoint(std::min(draws.peek(ahead), graph_.n_endpoints() - 1));
        };
        return graph_.endpoint(draws.next(graph_.n_endpoints(), [&] {
            prefetch(&graph_.endpoint(draws.peek(EarlyDraws::depth - 1)));
            graph_.prefetch_vertex(upcoming(12));
            if (graph_.has_lists()) {
                prefetch_lists(upcoming(4));
            }
        }));
    }

    const GrowingGraph& graph_;
    EarlyDraws draws_;
    EarlyDraws proposals_;
};

// γ = 0.
class UniformAttachment {
public:
    UniformAttachment(const GrowingGraph& graph, std::size_t final_n_vertices, Random& random)
        : graph_(graph), random_(random), draws_(final_n_vertices, random) {}

    [[nodiscard]] static std::uint64_t weight(Vertex /*v*/) { return 1; }

    Vertex draw() {
        return static_cast<Vertex>(draws_.next(graph_.n_vertices(), [&] {
            graph_.prefetch_vertex(upcoming(7));
            if (graph_.has_lists()) {
                graph_.prefetch_parents(upcoming(3));
                graph_.prefetch_children(upcoming(3));
            }
        }));
    }

    Vertex propose(Vertex y) { return uniform_neighbour(graph_, y, random_); }
    void update(Vertices /*clique*/) {}

private:
    [[nodiscard]] Vertex upcoming(std::size_t ahead) const {
        return static_cast<Vertex>(
            std::min<std::uint64_t>(draws_.peek(ahead), graph_.n_vertices() - 1));
    }

    const GrowingGraph& graph_;
    Random& random_;
    EarlyDraws draws_;
};

// Any γ.
class PowerAttachment {
public:
    PowerAttachment(const GrowingGraph& graph, std::size_t final_n_vertices, double exponent,
                    Random& random)
        : graph_(graph), random_(random), weights_(final_n_vertices, exponent) {}

    [[nodiscard]] double weight(Vertex v) const { return weights_.weight(graph_.degree(v)); }

    Vertex draw() {
        return weights_.draw(random_, [&](Vertex v) { return graph_.degree(v); });
    }

    // Of the two envelopes, the whole graph and y's neighbours at full weight, takes the tighter.
    Vertex propose(Vertex y) {
        if (weights_.total_bound() < weights_.weight_bound() * graph_.degree(y)) {
            return draw();
        }
        const Vertex v = uniform_neighbour(graph_, y, random_);
        return random_.real_below(weights_.weight_bound()) < weight(v) ? v : no_vertex;
    }

    void update(Vertices clique) {
        for (const Vertex v : clique) {
            weights_.set_degree(v, graph_.degree(v));
        }
    }

private:
    const GrowingGraph& graph_;
    Random& random_;
    DegreeWeights weights_;
};

} // namespace cliquenet
