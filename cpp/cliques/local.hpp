// The cliques inside a small set of vertices of a changing graph, for local recounts.
//
// The set nearly always fits one small bit matrix. A large one, such as the common neighbours of
// two hubs, is split by root as in the census, so that the cost is not quadratic in its size.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "cliques/enumerator.hpp"
#include "cliques/root_search.hpp"
#include "core/cpu.hpp"
#include "core/intersector.hpp"
#include "core/mutable_graph.hpp"

namespace cliquenet {

// A change in the number of maximal cliques of each size.
class CliqueChange {
public:
    void clear() { by_size_.clear(); }
    void add(std::size_t size, std::int64_t count) {
        by_size_.resize(std::max(by_size_.size(), size + 1));
        by_size_[size] += count;
    }
    [[nodiscard]] bool is_zero() const {
        return std::ranges::all_of(by_size_, [](std::int64_t count) { return count == 0; });
    }
    [[nodiscard]] const std::vector<std::int64_t>& by_size() const { return by_size_; }

private:
    std::vector<std::int64_t> by_size_;
};

class LocalCliques {
public:
    explicit LocalCliques(const MutableGraph& graph)
        : graph_(graph), intersector_(graph.n_vertices()) {}

    // Calls visit(size) for each maximal clique of the subgraph induced by `vertices`, until it
    // returns false. An empty subgraph has the empty clique. Returns whether all were visited.
    template <class Visit> bool for_each(Vertices vertices, Visit visit) {
        return for_each_from(0, vertices, visit);
    }

    // The same for the cliques of at least `least_size`, which `visit` may raise.
    template <class Visit>
    bool for_each_from(const std::size_t& least_size, Vertices vertices, Visit visit) {
        if (vertices.size() < least_size) {
            return true;
        }
        const auto search = [&](auto& kernel) {
            kernel.skip_below(least_size);
            return run_on_best_cpu_path([&] {
                return kernel.run([&](std::size_t size) {
                    const bool goes_on = visit(size);
                    kernel.skip_below(least_size);
                    return goes_on;
                });
            });
        };
        load(vertices);
        if (!roots_) {
            return search(kernel_);
        }
        for (Vertex root = 0; root < vertices.size(); ++root) {
            if (roots_->start(root) && !search(*roots_)) {
                return false;
            }
        }
        return true;
    }

    // Whether the whole graph has a vertex adjacent to all of the clique being visited, and to
    // `also` if one is given.
    bool is_extended(Vertex also = no_vertex) {
        members_.clear();
        const auto add = [&](std::size_t i) { members_.push_back(vertices_[i]); };
        if (roots_) {
            roots_->for_each_member(add);
        } else {
            kernel_.for_each_member(add);
        }
        if (also != no_vertex) {
            members_.push_back(also);
        }
        pacer_.advance(graph_.degree(members_.front()));
        return graph_.has_common_neighbour(members_);
    }

private:
    static constexpr std::size_t max_matrix_size = 512;

    void load(Vertices vertices) {
        vertices_ = vertices;
        roots_.reset();
        if (vertices.size() <= max_matrix_size) {
            kernel_.reset(vertices.size());
            find_edges([&](Vertex i, Vertices others) { kernel_.connect(i, others); });
            return;
        }
        Buffer<Edge> edges;
        find_edges([&](Vertex i, Vertices others) {
            for (const Vertex j : others) {
                edges.push_back({i, j});
            }
        });
        roots_.emplace(ranked_.emplace(Graph::from_edges(vertices.size(), edges)));
    }

    // Calls connect(i, others), by position in the set, so that each edge comes at least once.
    template <class Connect> void find_edges(Connect connect) {
        intersector_.choose(vertices_);
        for (Vertex i = 0; i + 1 < vertices_.size(); ++i) {
            const Vertices around = graph_.neighbours(vertices_[i]);
            const std::size_t n_later = vertices_.size() - i - 1;
            pacer_.advance(1 + std::min(around.size(), n_later));
            if (around.size() <= MutableGraph::visits_per_lookup * n_later) {
                connect(i, intersector_.positions_of(around));
                continue;
            }
            for (Vertex j = i + 1; j < vertices_.size(); ++j) { // A hub is asked, not scanned.
                if (graph_.adjacent(vertices_[i], vertices_[j])) {
                    connect(i, Vertices(&j, 1));
                }
            }
        }
    }

    const MutableGraph& graph_;
    Intersector intersector_;
    Enumerator kernel_;
    std::optional<RankedGraph> ranked_; // These two stand in for the kernel on a large set.
    std::optional<RootSearch> roots_;
    Vertices vertices_;
    std::vector<Vertex> members_;
    Pacer pacer_;
};

} // namespace cliquenet
