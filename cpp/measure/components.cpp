#include "measure/components.hpp"

#include "measure/breadth_first.hpp"

namespace cliquenet {

Components::Components(const Graph& graph) : order_(graph.n_vertices() + std::size_t{1}) {
    auto seen = filled<std::uint8_t>(graph.n_vertices(), 0);
    Pacer pacer;
    for (Vertex source = 0; starts_.back() < graph.n_vertices(); ++source) {
        if (seen[source] == 0) {
            const std::span<Vertex> queue = std::span(order_).subspan(starts_.back());
            const std::size_t n =
                breadth_first(graph, source, seen, queue, pacer, [](Vertex, Vertex) {});
            starts_.push_back(starts_.back() + static_cast<Vertex>(n));
            if (n > vertices(largest_).size()) {
                largest_ = size() - 1;
            }
        }
    }
    order_.pop_back();
}

} // namespace cliquenet
