#include "bindings/bindings.hpp"
#include "core/simplify.hpp"
#include "io/gml_reader.hpp"
#include "io/numbered_reader.hpp"
#include "io/table_reader.hpp"
#include "io/text.hpp"

namespace cliquenet::bindings {
namespace {

// Each as its line, its first fields, its comment, and whether it has quotes and a dict.
py::list split_rows(const Dialect& dialect, std::string_view text, bool is_whole,
                    std::size_t max_rows, std::size_t max_fields) {
    py::list rows;
    RowSplitter splitter(dialect);
    Pacer pacer;
    while (const Row* row = max_rows > 0 ? splitter.next(text, is_whole) : nullptr) {
        py::list fields;
        for (std::size_t i = 0; i < std::min(max_fields, row->fields.size()); ++i) {
            fields.append(row->fields[i].text);
        }
        if (!fields.empty() || !row->comment.empty()) {
            const bool is_quoted = std::ranges::any_of(row->fields, &Field::is_quoted);
            rows.append(py::make_tuple(row->line, fields, row->comment, is_quoted, row->has_data));
        }
        max_rows -= !fields.empty();
        pacer.advance();
    }
    return rows;
}

py::dict take_table(TableReader& reader) {
    Table table = without_gil([&] { return reader.take(); });
    py::list profiles;
    for (ColumnProfile& p : table.profiles) {
        profiles.append(py::make_tuple(p.n_filled, p.n_integers, p.n_numbers, p.met_columns,
                                       to_array(p.hashes())));
    }
    WeightColumn& weights = table.weights;
    py::list texts;
    Buffer<std::uint64_t> lines;
    Buffer<std::uint8_t> are_bare;
    for (const LabelIndex::Text& label : table.labels.texts()) {
        texts.append(label.text);
        lines.push_back(label.line);
        are_bare.push_back(label.is_bare);
    }
    return py::dict("ends"_a = to_array(std::move(table.pairs)),
                    "values"_a = to_array(table.labels.take_values()), "texts"_a = texts,
                    "text_lines"_a = to_array(std::move(lines)),
                    "text_is_bare"_a = to_array(std::move(are_bare)), "comments"_a = table.comments,
                    "widths"_a = table.widths, "profiles"_a = profiles,
                    "first_incomplete"_a = table.first_incomplete, "n_rows"_a = table.n_rows,
                    "weights"_a = py::make_tuple(to_array(std::move(weights.values)),
                                                 weights.n_given, weights.n_zeros,
                                                 weights.first_missing, weights.first_fault()),
                    "are_arcs"_a = std::move(table.are_arcs));
}

py::tuple to_tuple(Records records) {
    const py::dict columns;
    for (std::size_t i = 0; i < records.columns.size(); ++i) {
        auto& [owners, values] = records.columns[i];
        columns[py::str(records.keys.texts()[i])] =
            py::make_tuple(to_array(std::move(owners)), to_array(std::move(values)));
    }
    return py::make_tuple(to_array(std::move(records.lines)), columns);
}

py::tuple split_gml(const py::bytes& bytes, std::size_t max_nesting) {
    auto [values, graphs, nodes, edges] =
        without_gil([&, text = std::string_view(bytes)] { return read_gml(text, max_nesting); });
    return py::make_tuple(values.texts(), to_tuple(std::move(graphs)), to_tuple(std::move(nodes)),
                          to_tuple(std::move(edges)));
}

void bind_faults(const py::module_& module) {
    static const py::handle line_fault = py::exception<LineFault>(module, "LineFault").release();
    py::register_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const LineFault& error) {
            py::set_error(line_fault, py::make_tuple(error.line, error.what(), error.token));
        }
    });
}

void bind_tables(const py::module_& module) {
    module.attr("PROFILE_SAMPLE_SIZE") = ColumnProfile::sample_size;

    py::class_<Dialect>(module, "Dialect")
        .def(py::init<std::string, bool, bool>(), "delimiter"_a, "is_literal"_a, "has_hashtags"_a)
        .def_readonly("delimiter", &Dialect::delimiter)
        .def("split", &split_rows, "text"_a, "is_whole"_a, "max_rows"_a, "max_fields"_a);
    py::enum_<Pairing>(module, "Pairing")
        .value("PAIR", Pairing::pair)
        .value("STAR", Pairing::star)
        .value("GROUP", Pairing::group);
    using Columns = std::array<std::size_t, 2>;
    py::class_<TableLayout>(module, "TableLayout")
        .def(py::init<Pairing, std::uint64_t, Columns, std::vector<std::string>, bool, std::size_t,
                      bool, std::size_t, std::string, Columns>(),
             "kind"_a, "first_line"_a, "columns"_a, "header"_a, "header_is_quoted"_a,
             "weight_column"_a, "keeps_weights"_a, "type_column"_a, "separator"_a, "profiled"_a);
    py::class_<TableReader>(module, "TableReader")
        .def(py::init<Dialect, TableLayout>(), "dialect"_a, "layout"_a)
        .def(
            "read",
            [](TableReader& reader, const py::bytes& piece, bool is_last) {
                return without_gil(
                    [&, text = std::string_view(piece)] { return reader.read(text, is_last); });
            },
            "piece"_a, "is_last"_a)
        .def("take", &take_table);
}

void bind_numbered(const py::module_& module) {
    py::enum_<LineKind>(module, "LineKind")
        .value("NONE", LineKind::none)
        .value("PAIR", LineKind::pair)
        .value("ENTRY", LineKind::entry)
        .value("LIST", LineKind::list)
        .value("NEIGHBOURS", LineKind::neighbours)
        .value("MATRIX", LineKind::matrix)
        .value("NAME", LineKind::name);
    py::class_<LineShape>(module, "LineShape")
        .def(py::init<LineKind, std::string, std::size_t, std::size_t>(), "kind"_a, "tag"_a = "",
             "n_leading"_a = 0, "n_values"_a = 0);
    py::class_<NumberedReader>(module, "NumberedReader")
        .def(py::init<Vertex>(), "n_vertices"_a)
        .def(
            "read",
            [](NumberedReader& reader, const py::bytes& piece, std::size_t start,
               const LineShape& shape) {
                const std::string_view text = std::string_view(piece).substr(start);
                return without_gil([&] { return reader.read(text, shape); });
            },
            "piece"_a, "start"_a, "shape"_a)
        .def(
            "add",
            [](NumberedReader& reader, Vertex u, Vertex v, const std::vector<double>& values) {
                reader.pairs.push_back({u, v});
                reader.values.insert(reader.values.end(), values.begin(), values.end());
            },
            "u"_a, "v"_a, "values"_a = py::tuple())
        .def(
            "add_name",
            [](NumberedReader& reader, std::string name) {
                reader.names.push_back(std::move(name));
            },
            "name"_a)
        .def("start_matrix", &NumberedReader::start_matrix, "first_column"_a, "is_triangle"_a)
        .def("weigh", &NumberedReader::weigh, "weight"_a)
        .def("add_entry", &NumberedReader::add_entry, "value"_a)
        .def(
            "reserve",
            [](NumberedReader& reader, std::size_t n_pairs, std::size_t n_values) {
                reader.pairs.reserve(n_pairs);
                reader.values.reserve(n_pairs * n_values);
            },
            "n_pairs"_a, "n_values"_a)
        .def_readonly("n_entries", &NumberedReader::n_entries)
        .def_property_readonly("n_pairs", [](const NumberedReader& r) { return r.pairs.size(); })
        .def_property_readonly("n_names", [](const NumberedReader& r) { return r.names.size(); })
        .def_readonly("n_weights", &NumberedReader::n_weights)
        .def_readwrite("n_lists", &NumberedReader::n_lists)
        .def("take_ends", [](NumberedReader& r) { return to_array(std::exchange(r.pairs, {})); })
        .def("take_values", [](NumberedReader& r) { return to_array(std::exchange(r.values, {})); })
        .def("take_names", [](NumberedReader& r) { return std::exchange(r.names, {}); });
}

} // namespace

void bind_reading(py::module_& module) {
    bind_faults(module);
    bind_tables(module);
    bind_numbered(module);
    module.def("split_gml", &split_gml, "text"_a, "max_nesting"_a);
    const auto weighted = [](std::size_t n, Vertices ends, std::span<const double> weights,
                             bool is_matrix) {
        WeightedGraph made = simplify_weighted(n, ends, weights, is_matrix);
        return std::tuple(std::move(made.graph), std::move(made.weights), made.n_loops,
                          made.n_zeros);
    };
    module.def("simplify_weighted", released(+weighted), "n_vertices"_a, "ends"_a, "weights"_a,
               "is_matrix"_a);
    module.def("simplify", released(simplify), "n_vertices"_a, "ends"_a);
    module.def("renumber", released(renumber), "ends"_a, "first"_a, "second"_a);
}

} // namespace cliquenet::bindings
