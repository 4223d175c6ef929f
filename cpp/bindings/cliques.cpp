#include "bindings/bindings.hpp"
#include "cliques/census.hpp"
#include "cliques/communities.hpp"
#include "cliques/directed_cliques.hpp"
#include "cliques/k_cliques.hpp"
#include "cliques/listing.hpp"
#include "cliques/maximum.hpp"
#include "cliques/per_vertex.hpp"

namespace cliquenet::bindings {
namespace {

py::object to_int(Words number) {
    py::object value = py::int_(0);
    for (std::size_t i = number.size(); i-- > 0;) {
        value = value << py::int_(64) | py::int_(number[i]);
    }
    return value;
}

py::dict to_dict(const CountsBySize& counts) {
    py::dict by_size;
    counts.for_each(
        [&](std::size_t size, Words count) { by_size[py::int_(size)] = to_int(count); });
    return by_size;
}

} // namespace

void bind_cliques(py::module_& module) {
    const auto bind = [&](const char* name, auto function, auto... options) {
        module.def(name, function, "graph"_a, options..., "n_threads"_a,
                   "on_progress"_a = py::none());
    };
    bind("census", reporting<const Graph&>(exact_census, to_dict));
    bind("enumerated_census", reporting<const Graph&>(enumerated_census, to_dict));
    bind("cliques_per_vertex",
         reporting<const Graph&>(cliques_per_vertex, to_array<std::vector<std::int64_t>>));
    bind("k_clique_counts", reporting<const Graph&, std::size_t>(k_clique_counts, to_dict),
         "k_max"_a);
    bind("directed_clique_counts",
         reporting<const Graph&, Directions, std::size_t>(directed_clique_counts), "directions"_a,
         "max_size"_a);
    bind("maximum_clique", reporting<const Graph&>(maximum_clique));
    bind("clique_communities",
         reporting<const Graph&, std::size_t, std::uint64_t>(clique_communities), "k"_a,
         "max_bytes"_a);
    module.def("census_within", released(census_within), "graph"_a, "max_cliques"_a);

    py::class_<CliqueListing>(module, "CliqueListing")
        .def(released_init<CliqueListing, const Graph&, std::size_t, const std::vector<Vertex>&>(),
             "graph"_a, "least_size"_a, "required"_a)
        .def(
            "next",
            [](CliqueListing& listing, std::size_t n_members) {
                auto batch = without_gil([&] { return listing.next(n_members); });
                return std::pair(std::move(batch.members), std::move(batch.ends));
            },
            "n_members"_a);
}

} // namespace cliquenet::bindings
