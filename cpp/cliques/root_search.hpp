// Splits the maximal cliques of a graph by their root, the earliest member in degeneracy order.
// A root's later neighbours are the candidates and its earlier ones are excluded, so each problem
// is as small as the degeneracy, and nothing per root costs O(N).
#pragma once

#include <algorithm>

#include "cliques/enumerator.hpp"
#include "core/intersector.hpp"
#include "core/ranked_graph.hpp"

namespace cliquenet {

class RootSearch {
public:
    explicit RootSearch(const RankedGraph& graph)
        : graph_(graph), intersector_(graph.n_vertices()) {}

    // Loads the kernel with the cliques of this root. Returns false if there plainly are none.
    bool start(Vertex root) {
        root_ = root;
        const Vertices candidates = graph_.later(root);
        const Vertices excluded = graph_.earlier(root);
        intersector_.choose(candidates);
        kernel_.reset(candidates.size());
        pacer_.advance();

        // Latest first: inside a large clique, the vertex just before the root covers the rest.
        for (std::size_t i = excluded.size(); i-- > 0;) {
            const Vertices shared = among_candidates(graph_.later(excluded[i]));
            if (shared.size() == candidates.size()) {
                return false;
            }
            if (!shared.empty()) {
                kernel_.exclude(shared);
            }
        }
        for (Vertex i = 0; i + 1 < candidates.size(); ++i) {
            kernel_.connect(i, among_candidates(graph_.later(candidates[i])));
        }
        return true;
    }

    // As Enumerator::skip_below, with the root counted in.
    void skip_below(std::size_t size) { kernel_.skip_below(std::max<std::size_t>(size, 1) - 1); }

    // As Enumerator::run, with the root counted in.
    template <class Visit> bool run(Visit visit) {
        return kernel_.run([&](std::size_t size) { return visit(size + 1); });
    }

    // Calls visit(vertex), in the original numbering, for each member of the clique being visited.
    template <class Visit> void for_each_member(Visit visit) {
        visit(graph_.original(root_));
        kernel_.for_each_member(
            [&](std::size_t i) { visit(graph_.original(graph_.later(root_)[i])); });
    }

private:
    Vertices among_candidates(Vertices vertices) {
        pacer_.advance(1 + vertices.size());
        return intersector_.positions_of(vertices);
    }

    const RankedGraph& graph_;
    Intersector intersector_;
    Enumerator kernel_;
    Pacer pacer_;
    Vertex root_ = 0;
};

} // namespace cliquenet
