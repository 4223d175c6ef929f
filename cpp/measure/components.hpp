// Connected components, by breadth-first search.
#pragma once

#include <vector>

#include "core/graph.hpp"

namespace cliquenet {

class Components {
public:
    explicit Components(const Graph& graph);

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    // Every vertex, component after component, each in the order of the search.
    [[nodiscard]] Vertices all_vertices() const { return order_; }
    [[nodiscard]] Vertex start(std::size_t component) const { return starts_[component]; }
    [[nodiscard]] Vertices vertices(std::size_t component) const {
        return all_vertices().subspan(start(component), start(component + 1) - start(component));
    }
    // The one with most vertices; of several, the one with the lowest vertex. Requires a vertex.
    [[nodiscard]] std::size_t largest() const { return largest_; }

private:
    Buffer<Vertex> order_;
    std::vector<Vertex> starts_{0};
    std::size_t largest_ = 0;
};

} // namespace cliquenet
