#include "core/graph.hpp"

#include <cstdint>

#include "bindings/bindings.hpp"

namespace cliquenet::bindings {
namespace {

Buffer<std::int64_t> edge_ends(const Graph& graph) {
    Buffer<std::int64_t> ends(2 * graph.n_edges());
    std::size_t n = 0;
    graph.for_each_edge([&](Vertex u, Vertex v) {
        ends[n++] = u;
        ends[n++] = v;
    });
    return ends;
}

Buffer<std::int64_t> degrees(const Graph& graph) {
    Buffer<std::int64_t> result(graph.n_vertices());
    paced_for(result.size(),
              [&](std::size_t v) { result[v] = graph.degree(static_cast<Vertex>(v)); });
    return result;
}

} // namespace

void bind_graph(const py::module_& module) {
    module.attr("MAX_VERTICES") = max_vertices;

    py::class_<Graph>(module, "Graph")
        .def_property_readonly("n_vertices", &Graph::n_vertices)
        .def_property_readonly("n_edges", &Graph::n_edges)
        .def("offsets",
             [](const py::object& self) {
                 return view_of(self.cast<const Graph&>().offsets(), self);
             })
        .def("neighbours",
             [](const py::object& self) {
                 return view_of(self.cast<const Graph&>().all_neighbours(), self);
             })
        .def("edge_ends", released(edge_ends))
        .def("degrees", released(degrees))
        .def("induced", released(&Graph::induced), "vertices"_a)
        .def("edge_places", released(&Graph::edge_places), "pairs"_a)
        .def("same_as", &Graph::operator==, "other"_a);
}

} // namespace cliquenet::bindings
