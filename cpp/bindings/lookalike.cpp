#include "lookalike/lookalike.hpp"

#include <cstdint>
#include <memory>
#include <string>

#include "bindings/bindings.hpp"
#include "lookalike/stream.hpp"

namespace cliquenet::bindings {
namespace {

// Iterators in Python would take as long as the graph does.
py::tuple repeat_each(const py::tuple& values, std::size_t n_times) {
    py::tuple repeated(values.size() * n_times);
    py::ssize_t n_filled = 0;
    for (const py::handle value : values) {
        for (std::size_t i = 0; i < n_times; ++i) {
            PyTuple_SET_ITEM(repeated.ptr(), n_filled++, value.inc_ref().ptr());
        }
    }
    return repeated;
}

} // namespace

void bind_lookalike(py::module_& module) {
    module.def("repeat_each", &repeat_each, "values"_a, "n_times"_a);
    py::class_<Lookalike>(module, "Lookalike")
        .def(py::init([](const Graph& source, std::uint32_t scale, std::uint64_t seed) {
                 Random random(seed);
                 return without_gil(
                     [&] { return std::make_unique<Lookalike>(source, scale, random); });
             }),
             py::keep_alive<1, 2>(), "source"_a, "scale"_a, "seed"_a)
        .def_property_readonly("falls_apart", &Lookalike::falls_apart)
        .def("graph", released(&Lookalike::graph), "n_threads"_a)
        .def("copied", released(&Lookalike::copied), "values"_a);
    py::class_<LookalikeRows>(module, "LookalikeRows")
        .def(py::init<const Lookalike&, std::string, std::string, const VertexNames&, std::uint32_t,
                      bool>(),
             py::keep_alive<1, 2>(), py::keep_alive<1, 5>(), "lookalike"_a, "before"_a, "between"_a,
             "endings"_a, "first_number"_a, "upper_end_first"_a)
        .def(
            "text",
            [](LookalikeRows& rows, std::uint64_t start, std::uint64_t end) {
                return py::bytes(without_gil([&] { return rows.text(start, end); }));
            },
            "start"_a, "end"_a);
}

} // namespace cliquenet::bindings
