#include "bindings/bindings.hpp"
#include "measure/assortativity.hpp"
#include "measure/components.hpp"
#include "measure/diameter.hpp"
#include "measure/mean_path.hpp"
#include "measure/triangles.hpp"

namespace cliquenet::bindings {
namespace {

Vertices largest_of(const Components& components) {
    return components.size() == 0 ? Vertices() : components.vertices(components.largest());
}

} // namespace

void bind_measure(py::module_& module) {
    py::class_<Components>(module, "Components")
        .def(py::init(
                 [](const Graph& graph) { return without_gil([&] { return Components(graph); }); }),
             "graph"_a)
        .def("__len__", &Components::size)
        .def("largest", [](const py::object& self) {
            return view_of(largest_of(self.cast<const Components&>()), self);
        });

    py::class_<FoldedComponent>(module, "FoldedComponent")
        .def(py::init([](const Graph& graph, const InputArray<Vertex>& component) {
                 return without_gil([&, vertices = as_span(component)] {
                     return FoldedComponent(graph, vertices);
                 });
             }),
             "graph"_a, "component"_a)
        .def("mean_path_length", released(mean_path_length), "n_threads"_a)
        .def("mean_path_work", released(mean_path_work))
        .def("diameter", released(diameter), "n_threads"_a);

    py::class_<Clustering>(module, "Clustering")
        .def_readonly("mean_local", &Clustering::mean_local)
        .def_readonly("transitivity", &Clustering::transitivity);

    module.def("clustering", released(clustering), "graph"_a, "n_threads"_a);
    module.def("assortativity", released(assortativity), "graph"_a);
    module.def("edges_in_triangles", released(edges_in_triangles), "graph"_a);
    module.def(
        "distance_sums",
        [](const Graph& graph, const InputArray<Vertex>& sources, unsigned n_threads) {
            return to_array(without_gil([&, vertices = as_span(sources)] {
                return distance_sums(graph, vertices, n_threads);
            }));
        },
        "graph"_a, "sources"_a, "n_threads"_a);
}

} // namespace cliquenet::bindings
