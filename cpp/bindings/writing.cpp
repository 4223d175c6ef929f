#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "bindings/bindings.hpp"
#include "cliques/listing.hpp"
#include "io/row_writer.hpp"

namespace cliquenet::bindings {
namespace {

// The maximal cliques of two or more vertices as rows, which never become Python objects.
class CliqueWriter {
public:
    CliqueWriter(const Graph& graph, RowStyle style, const VertexNames& names)
        : listing_(graph, 2), style_(std::move(style)), names_(names) {
        if (names.size() < graph.n_vertices()) {
            throw std::invalid_argument("every vertex needs a name");
        }
    }

    std::string next(std::size_t n_members) {
        const auto batch = listing_.next(n_members);
        n_cliques_done_ += batch.ends.size();
        return format_groups(batch.members, batch.ends, style_, names_);
    }
    [[nodiscard]] std::uint64_t n_cliques_done() const { return n_cliques_done_; }

private:
    CliqueListing listing_;
    RowStyle style_;
    const VertexNames& names_;
    std::uint64_t n_cliques_done_ = 0;
};

} // namespace

void bind_writing(py::module_& module) {
    py::class_<VertexNames>(module, "VertexNames")
        .def(released_init<VertexNames, std::uint32_t>(), "first"_a)
        .def(released_init<VertexNames, std::string_view>(), "texts"_a)
        .def(released_init<VertexNames, std::span<const std::int64_t>>(), "numbers"_a);
    py::class_<RowStyle>(module, "RowStyle")
        .def(py::init<std::string, std::string, std::string>(), "before"_a, "between"_a, "after"_a);

    module.def(
        "format_groups",
        [](Vertices members, const std::vector<std::size_t>& ends, const RowStyle& style,
           const VertexNames& names) {
            return py::bytes(format_groups(members, ends, style, names));
        },
        "members"_a, "ends"_a, "style"_a, "names"_a);

    py::enum_<Rows>(module, "RowKind")
        .value("edges_upward", Rows::edges_upward)
        .value("edges_downward", Rows::edges_downward)
        .value("neighbours", Rows::neighbours);

    py::class_<RowWriter>(module, "RowWriter")
        .def(py::init<const Graph&, Rows, const RowStyle&, const VertexNames&, std::size_t>(),
             py::keep_alive<1, 2>(), py::keep_alive<1, 5>(), "graph"_a, "kind"_a, "style"_a,
             "names"_a, "piece_size"_a)
        .def(
            "next",
            [](RowWriter& writer) { return py::bytes(without_gil([&] { return writer.next(); })); })
        .def_property_readonly("n_entries_done", &RowWriter::n_entries_done);

    py::class_<CliqueWriter>(module, "CliqueWriter")
        .def(released_init<CliqueWriter, const Graph&, const RowStyle&, const VertexNames&>(),
             py::keep_alive<1, 2>(), py::keep_alive<1, 4>(), "graph"_a, "style"_a, "names"_a)
        .def(
            "next",
            [](CliqueWriter& writer, std::size_t n_members) {
                return py::bytes(without_gil([&] { return writer.next(n_members); }));
            },
            "n_members"_a)
        .def_property_readonly("n_cliques_done", &CliqueWriter::n_cliques_done);
}

} // namespace cliquenet::bindings
