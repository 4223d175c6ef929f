#include "bindings/bindings.hpp"
#include "measure/components.hpp"
#include "measure/cores.hpp"
#include "measure/diameter.hpp"
#include "measure/distances.hpp"
#include "measure/mean_path.hpp"
#include "measure/mixing.hpp"
#include "measure/motifs.hpp"
#include "measure/orbits.hpp"
#include "measure/triangles.hpp"
#include "measure/valued_triangles.hpp"

namespace cliquenet::bindings {
namespace {

Vertices largest_of(const Components& components) {
    return components.size() == 0 ? Vertices() : components.vertices(components.largest());
}

auto as_pair(DiameterBounds bounds) { return std::pair(bounds.lower, bounds.upper); }

void bind_paths(py::module_& module) {
    using Folded = const FoldedComponent&;
    py::class_<Components>(module, "Components")
        .def(released_init<Components, const Graph&>(), "graph"_a)
        .def("__len__", &Components::size)
        .def("largest", [](const py::object& self) {
            return view_of(largest_of(self.cast<const Components&>()), self);
        });

    py::class_<FoldedComponent>(module, "FoldedComponent")
        .def(released_init<FoldedComponent, const Graph&, Vertices>(), "graph"_a, "component"_a)
        .def_property_readonly("weights",
                               [](const py::object& self) {
                                   return view_of(
                                       Vertices(self.cast<const FoldedComponent&>().weights), self);
                               })
        .def_property_readonly(
            "tree_steps",
            [](const FoldedComponent& folded) { return static_cast<double>(folded.tree_steps); })
        .def("work_per_source", released(work_per_source))
        .def("mean_path_length", reporting<Folded>(mean_path_length), "n_threads"_a,
             "on_progress"_a)
        .def("diameter_bounds", reporting<Folded, std::size_t>(diameter_bounds, as_pair),
             "max_sources"_a, "n_threads"_a, "on_progress"_a)
        .def("sums_by_source", reporting<Folded, Vertices>(sums_by_source), "sources"_a,
             "n_threads"_a, "on_progress"_a)
        .def("sums_by_target", released(sums_by_target), "sources"_a);
    module.def(
        "pairs_by_distance",
        reporting<const Graph&, Vertices>(pairs_by_distance, to_array<std::vector<std::uint64_t>>),
        "graph"_a, "component"_a, "n_threads"_a, "on_progress"_a);
}

void bind_motifs(py::module_& module) {
    py::class_<MotifCounts>(module, "MotifCounts")
        .def_readonly("wedge", &MotifCounts::wedge)
        .def_readonly("triangle", &MotifCounts::triangle)
        .def_readonly("path", &MotifCounts::path)
        .def_readonly("cycle", &MotifCounts::cycle)
        .def_readonly("paw", &MotifCounts::paw)
        .def_readonly("diamond", &MotifCounts::diamond)
        .def_readonly("clique", &MotifCounts::clique);

    module.attr("N_ORBITS") = n_orbits;
    module.def("motif_counts", released(motif_counts), "graph"_a, "n_threads"_a);
    module.def("orbit_counts", released(orbit_counts), "graph"_a, "n_threads"_a);
}

} // namespace

void bind_measure(py::module_& module) {
    bind_paths(module);
    bind_motifs(module);

    py::class_<Clustering>(module, "Clustering")
        .def_readonly("mean_local", &Clustering::mean_local)
        .def_readonly("transitivity", &Clustering::transitivity);

    module.def("clustering", released(clustering), "graph"_a, "n_threads"_a);
    module.def("local_clustering", released(local_clustering), "graph"_a, "n_threads"_a);
    module.def("edges_in_triangles", released(edges_in_triangles), "graph"_a);
    module.def("triangles_by_directions", released(triangles_by_directions), "graph"_a,
               "directions"_a);
    module.def("triangle_products", released(triangle_products), "graph"_a, "values"_a);
    module.def("core_numbers", released(core_numbers), "graph"_a);
    module.def("assortativity", released(assortativity), "graph"_a);
    module.def("neighbour_degree_by_degree", released(neighbour_degree_by_degree), "graph"_a);
    module.def("rich_club", released(rich_club), "graph"_a);
}

} // namespace cliquenet::bindings
