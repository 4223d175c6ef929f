#include "cliques/local.hpp"

#include "core/cpu.hpp"

namespace cliquenet {
namespace {

constexpr std::size_t max_matrix_size = 512;

} // namespace

// Calls connect(i, others), by position in the set, so that each edge comes at least once.
template <class Connect> void LocalCliques::find_edges(Connect connect) {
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

void LocalCliques::load(Vertices vertices) {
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

bool LocalCliques::for_each(Vertices vertices, const Visit& visit) {
    const auto search = [&](auto& kernel) {
        return run_on_best_cpu_path([&] { return kernel.run(std::cref(visit)); });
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

bool LocalCliques::is_extended(Vertex also) {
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

} // namespace cliquenet
