#include "io/table_reader.hpp"

#include <algorithm>
#include <stdexcept>

namespace cliquenet {
namespace {

std::string_view cell(const Row& row, std::size_t column) {
    return column < row.fields.size() ? row.fields[column].text : std::string_view();
}

bool says(std::string_view text, std::string_view word) {
    return std::ranges::equal(
        text, word, {}, [](unsigned char letter) { return static_cast<char>(letter | 0x20U); });
}

} // namespace

CLIQUENET_FLATTEN std::size_t TableReader::read(std::string_view piece, bool is_last_piece) {
    std::string_view rest = piece;
    Pacer pacer;
    while (const Row* row = splitter_.next(rest, is_last_piece)) {
        if (!row->comment.empty()) {
            table_.comments.emplace_back(row->line, row->comment);
        } else if (!row->fields.empty() && row->line >= layout_.first_line &&
                   !repeats_header(*row)) {
            add_row(*row);
        }
        pacer.advance(1 + row->fields.size());
    }
    return piece.size() - rest.size();
}

bool TableReader::repeats_header(const Row& row) const {
    return std::ranges::equal(row.fields, layout_.header, {}, &Field::text) &&
           std::ranges::any_of(row.fields, &Field::is_quoted) == layout_.header_is_quoted;
}

void TableReader::add_row(const Row& row) {
    if (const std::size_t width = row.fields.size(); width != std::exchange(last_width_, width)) {
        table_.widths.try_emplace(width, row.line);
    }
    if (row.fields.size() > layout_.profiled[0]) {
        profile(row);
    }
    if (layout_.kind == Pairing::pair) {
        add_pair(row);
    } else {
        add_list(row);
    }
    ++table_.n_rows;
}

void TableReader::profile(const Row& row) {
    const std::size_t first = layout_.profiled[0];
    const std::size_t end = std::min({row.fields.size(), layout_.profiled[1], hashes_.size()});
    table_.profiles.resize(std::max(table_.profiles.size(), end));
    for (std::size_t column = first; column < end; ++column) {
        const std::string_view text = row.fields[column].text;
        ColumnProfile& found = table_.profiles[column];
        hashes_[column] = text.empty() ? column : found.add(text);
        for (std::size_t other = first; other < column; ++other) {
            found.met_columns |= std::uint64_t{hashes_[other] == hashes_[column]} << other;
        }
    }
}

void TableReader::add_targets(Vertex source, const Field& field, std::uint64_t line) {
    for (std::string_view rest = field.text; !rest.empty();) {
        const std::string& mark = layout_.separator;
        const std::size_t end = mark.empty() ? std::string_view::npos : rest.find(mark);
        const std::string_view part = mark.empty() ? rest : trimmed(rest.substr(0, end));
        if (!part.empty()) {
            table_.pairs.push_back({source, table_.labels.add({part, field.is_quoted}, line)});
        }
        rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + mark.size());
    }
}

void TableReader::weigh(const Row& row, std::size_t first_pair) {
    WeightColumn& weights = table_.weights;
    const std::string_view text = row.has_data ? row.weight : cell(row, layout_.weight_column);
    if (text.empty()) {
        if (weights.first_missing == 0 && !row.has_data) {
            weights.first_missing = row.line;
        }
    } else if (const auto weight = weights.read(text, row.line); weight && layout_.keeps_weights) {
        weights.values.resize(first_pair, 1);
        while (weights.values.size() < table_.pairs.size()) {
            weights.values.push_back(*weight);
        }
    }
}

void TableReader::add_pair(const Row& row) {
    const auto [source, target] = layout_.columns;
    const bool has_target = !cell(row, target).empty();
    if (cell(row, source).empty() || (!has_target && layout_.separator.empty())) {
        note_incomplete(row);
        return;
    }
    const std::size_t first_pair = table_.pairs.size();
    const Vertex u = table_.labels.add(row.fields[source], row.line);
    if (layout_.separator.empty()) {
        const Vertex v = table_.labels.add(row.fields[target], row.line);
        table_.pairs.push_back({u, v});
    } else if (has_target) {
        add_targets(u, row.fields[target], row.line);
    }
    weigh(row, first_pair);
    if (const auto type = cell(row, layout_.type_column);
        says(type, "directed") || says(type, "undirected")) {
        table_.are_arcs.resize(first_pair, 1);
        table_.are_arcs.resize(table_.pairs.size(), says(type, "directed"));
    }
}

void TableReader::add_list(const Row& row) {
    if (table_.n_rows == max_vertices) {
        throw std::length_error("the file has too many rows");
    }
    const auto [start, end] = layout_.columns;
    const bool is_star = layout_.kind == Pairing::star;
    if (is_star && cell(row, 0).empty()) {
        note_incomplete(row);
        return;
    }
    const Vertex first =
        is_star ? table_.labels.add(row.fields[0], row.line) : static_cast<Vertex>(table_.n_rows);
    std::size_t column = 0;
    for (const Field& field : row.fields) {
        if (column >= start && column < end) {
            add_targets(first, field, row.line);
        }
        column += !is_star || !field.text.empty();
    }
    if (is_star && column > 1 && column <= start) {
        note_incomplete(row);
    }
}

void TableReader::note_incomplete(const Row& row) {
    if (!table_.first_incomplete) {
        auto& [line, fields] = table_.first_incomplete.emplace();
        line = row.line;
        for (const Field& field : row.fields) {
            fields.emplace_back(field.text);
        }
    }
}

} // namespace cliquenet
