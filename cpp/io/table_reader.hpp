// Collects the pairs of a table in one pass over its pieces, and keeps none of the text.
//
// It decides nothing. The layout is given, and whatever could put that layout in doubt is noted
// for the caller to judge at the end.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/graph.hpp"
#include "io/column_profile.hpp"
#include "io/label_index.hpp"
#include "io/row_splitter.hpp"
#include "io/weight_column.hpp"

namespace cliquenet {

enum class Pairing : std::uint8_t {
    pair,  // Two of the fields are the pair.
    star,  // The first field is paired with each in a range of the filled ones.
    group, // The row's number is paired with each field in a range.
};

struct TableLayout {
    Pairing kind;
    std::uint64_t first_line;           // Rows above it are passed over.
    std::array<std::size_t, 2> columns; // Of the pair, or the ends of the range.
    std::vector<std::string> header;    // Rows that repeat it are passed over,
    bool header_is_quoted;              // if they are quoted alike.
    std::size_t weight_column;          // Its numbers are counted,
    bool keeps_weights;                 // and perhaps kept.
    std::size_t type_column;            // Its cells that say "directed" are counted.
    std::string separator; // Within a cell that lists vertices, unless it is the pair's first.
    std::array<std::size_t, 2> profiled; // From this column, and up to that one.
};

struct Table {
    Buffer<Edge> pairs;
    LabelIndex labels;
    WeightColumn weights;
    std::vector<std::pair<std::uint64_t, std::string>> comments; // With their lines.
    std::map<std::size_t, std::uint64_t> widths;                 // The first line of each.
    std::vector<ColumnProfile> profiles;
    std::optional<std::pair<std::uint64_t, std::vector<std::string>>> first_incomplete;
    std::uint64_t n_rows = 0;
    Buffer<std::uint8_t> are_arcs; // Up to the last pair whose type says whether it is one.
};

class TableReader {
public:
    TableReader(Dialect dialect, TableLayout layout)
        : splitter_(std::move(dialect)), layout_(std::move(layout)) {}

    // Returns how many bytes it has used. The rest must start the next piece.
    std::size_t read(std::string_view piece, bool is_last_piece);

    Table take() {
        table_.labels.decode(table_.pairs, layout_.kind != Pairing::group);
        return std::exchange(table_, {});
    }

private:
    [[nodiscard]] bool repeats_header(const Row& row) const;
    void add_row(const Row& row);
    void profile(const Row& row);
    void add_targets(Vertex source, const Field& field, std::uint64_t line);
    void weigh(const Row& row, std::size_t first_pair);
    void add_pair(const Row& row);
    void add_list(const Row& row);
    void note_incomplete(const Row& row);

    RowSplitter splitter_;
    TableLayout layout_;
    Table table_;
    std::size_t last_width_ = 0;
    std::array<std::uint64_t, 64> hashes_{}; // Of the cells of the row.
};

} // namespace cliquenet
