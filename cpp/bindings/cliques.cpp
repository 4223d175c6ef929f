#include <memory>
#include <optional>

#include "bindings/bindings.hpp"
#include "cliques/census.hpp"
#include "cliques/listing.hpp"

namespace cliquenet::bindings {
namespace {

CliqueCounts census_with_progress(const Graph& graph, unsigned n_threads,
                                  const std::optional<py::function>& on_progress) {
    if (!on_progress) {
        return without_gil([&] { return census(graph, n_threads); });
    }
    CensusProgress progress;
    const auto report = [&] { (*on_progress)(progress.n_roots.load(), progress.n_cliques.load()); };
    CliqueCounts counts = without_gil([&] { return census(graph, n_threads, &progress); }, report);
    report();
    return counts;
}

} // namespace

void bind_cliques(py::module_& module) {
    module.def("census", &census_with_progress, "graph"_a, "n_threads"_a,
               "on_progress"_a = py::none());

    py::class_<CliqueListing>(module, "CliqueListing")
        .def(py::init([](const Graph& graph) {
                 return without_gil([&] { return std::make_unique<CliqueListing>(graph); });
             }),
             "graph"_a)
        .def(
            "next",
            [](CliqueListing& listing, std::size_t n_members) {
                auto batch = without_gil([&] { return listing.next(n_members); });
                return std::pair(std::move(batch.members), std::move(batch.ends));
            },
            "n_members"_a);
}

} // namespace cliquenet::bindings
