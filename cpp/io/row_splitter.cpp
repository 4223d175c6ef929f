#include "io/row_splitter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "io/text.hpp"

namespace cliquenet {
namespace {

constexpr std::size_t max_quoted_characters = 131'072;
constexpr const char* unclosed = "a quotation mark is not closed within 131,072 characters";

constexpr std::string_view byte_order_mark = "\ufeff";
constexpr std::array<std::string_view, 8> spreadsheet_errors{
    "#N/A", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"};

std::string_view take_word(std::string_view& text) {
    const std::string_view all = text;
    for (;; text.remove_prefix(1)) {
        take_while(text, [](char c) { return static_cast<signed char>(c) > ' '; });
        if (at_line_end(text) || space_length(text) > 0) {
            return all.substr(0, all.size() - text.size());
        }
    }
}

// The position of the quotation mark that closes the one at the start, or npos.
std::size_t closing_quote(std::string_view text, bool backslash_escapes) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '"' && !text.substr(i).starts_with("\"\"")) {
            return i;
        }
        if (backslash_escapes && is_line_end(text[i])) {
            break;
        }
        i += text[i] == '"' ||
             (backslash_escapes && text[i] == '\\' && !at_line_end(text.substr(i + 1)));
    }
    return std::string_view::npos;
}

bool is_too_long(std::string_view cell) {
    const auto starts_character = [](unsigned char c) { return (c & 0xc0U) != 0x80U; };
    const auto n_characters = [&] {
        return std::ranges::count_if(cell, starts_character) - std::ranges::count(cell, '"') / 2;
    };
    return cell.size() > max_quoted_characters &&
           std::cmp_greater(n_characters(), max_quoted_characters);
}

std::uint64_t count_line_ends(std::string_view text) {
    std::uint64_t n = 0;
    for (take_to_line_end(text); !text.empty(); take_to_line_end(text)) {
        skip_line_end(text);
        ++n;
    }
    return n;
}

bool starts_with_two_integers(std::string_view text) {
    return !take_while(text, is_digit).empty() && !take_while(text, is_blank).empty() &&
           !take_while(text, is_digit).empty() && (text.empty() || is_blank(text[0]));
}

} // namespace

RowSplitter::RowSplitter(Dialect dialect)
    : dialect_(std::move(dialect)), by_spaces_(dialect_.delimiter == " ") {
    if (dialect_.delimiter.empty() || is_line_end(dialect_.delimiter[0])) {
        throw std::invalid_argument("the delimiter must be a character within a line");
    }
}

CLIQUENET_FLATTEN const Row* RowSplitter::next(std::string_view& text, bool is_last_piece) {
    if (text.empty()) {
        return nullptr;
    }
    row_.line = next_line_;
    row_.fields.clear();
    row_.comment = {};
    row_.has_data = false;
    row_.weight = {};
    if (!copies_.empty()) {
        copies_.clear();
    }

    std::string_view rest = text;
    if (rest.starts_with(byte_order_mark)) { // Joined files have one at each joint.
        rest.remove_prefix(byte_order_mark.size());
    }
    std::string_view content = rest;
    skip_spaces(content);
    if (is_comment(content)) {
        std::string_view line = trimmed(take_to_line_end(rest));
        while (line.size() > dialect_.delimiter.size() && line.ends_with(dialect_.delimiter)) {
            line.remove_suffix(dialect_.delimiter.size()); // A spreadsheet pads every row.
        }
        row_.comment = line;
    } else if (by_spaces_) {
        split_words(rest = content);
    } else if (split_cells(rest, is_last_piece)) {
        tidy_cells();
    } else {
        next_line_ = row_.line;
        return nullptr;
    }
    skip_line_end(rest);
    text = rest;
    ++next_line_;
    return &row_;
}

bool RowSplitter::is_comment(std::string_view line) const {
    if (!line.starts_with('#') && !line.starts_with('%')) {
        return false;
    }
    const std::string_view tail = line.substr(1);
    const bool could_be_hashtag =
        !at_line_end(tail) && space_length(tail) == 0 && tail[0] != '#' && tail[0] != '%';
    return !(dialect_.has_hashtags && could_be_hashtag) &&
           std::ranges::none_of(spreadsheet_errors, [&](auto e) { return line.starts_with(e); });
}

bool RowSplitter::at_delimiter(std::string_view text) const {
    return text.starts_with(dialect_.delimiter[0]) &&
           (dialect_.delimiter.size() == 1 || text.starts_with(dialect_.delimiter));
}

bool RowSplitter::take_data(std::string_view& text) {
    if (row_.fields.size() < 2 || !text.starts_with('{') ||
        !(text.starts_with("{}") || text.starts_with("{'") || text.starts_with("{\""))) {
        return false;
    }
    row_.has_data = true;
    constexpr std::string_view key = "'weight':";
    std::string_view data = take_to_line_end(text);
    if (const std::size_t start = data.find(key); start != std::string_view::npos) {
        data.remove_prefix(start + key.size());
        data = data.substr(0, data.find_first_of(",})"));
        row_.weight = trimmed(data.substr(data.find('(') + 1)); // As in np.float64(0.5).
    }
    return true;
}

void RowSplitter::split_words(std::string_view& text) {
    for (; !at_line_end(text); skip_spaces(text)) {
        if (!dialect_.is_literal) {
            if (text[0] == '"') {
                row_.fields.push_back({take_quoted_word(text), true});
                continue;
            }
            if ((text[0] == '#' && row_.fields.size() >= 2 && is_comment(text)) ||
                take_data(text)) {
                take_to_line_end(text);
                return;
            }
        }
        row_.fields.emplace_back().text = take_word(text);
    }
}

std::string_view RowSplitter::take_quoted_word(std::string_view& text) {
    const std::size_t end = closing_quote(text, true);
    if (end == std::string_view::npos) {
        throw LineFault(row_.line, unclosed);
    }
    const std::string_view word = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    if (!at_line_end(text) && space_length(text) == 0) {
        throw LineFault(row_.line, unclosed);
    }
    return unescaped(word, "\"\\");
}

bool RowSplitter::split_cells(std::string_view& text, bool is_last_piece) {
    for (;; text.remove_prefix(dialect_.delimiter.size())) {
        take_while(text, [](char c) { return c == ' '; });
        if (!dialect_.is_literal && text.starts_with('"')) {
            if (!take_quoted_cell(text, is_last_piece)) {
                return false;
            }
        } else if (dialect_.is_literal || row_.fields.size() != 2 || !take_data(text)) {
            row_.fields.emplace_back().text = trimmed(take_bare_cell(text));
        }
        if (at_line_end(text)) {
            return true;
        }
    }
}

std::string_view RowSplitter::take_bare_cell(std::string_view& text) const {
    const std::string_view all = text;
    for (const char first = dialect_.delimiter[0];; text.remove_prefix(1)) {
        take_while(text, [first](char c) { return c != first && !is_line_end(c); });
        if (at_line_end(text) || at_delimiter(text)) {
            return all.substr(0, all.size() - text.size());
        }
    }
}

bool RowSplitter::take_quoted_cell(std::string_view& text, bool is_last_piece) {
    const std::size_t end = closing_quote(text, false);
    const std::string_view inside = text.substr(1, end - 1);
    if (is_too_long(inside) || (end == std::string_view::npos && is_last_piece)) {
        throw LineFault(row_.line, unclosed);
    }
    if (end == std::string_view::npos) {
        return false;
    }
    text.remove_prefix(end + 1);
    std::string_view cell = unescaped(inside, "\"");
    const std::uint64_t n_line_ends = count_line_ends(inside);
    if (const std::string_view tail = take_bare_cell(text); !trimmed(tail).empty()) {
        if (n_line_ends > 0) { // A stray quotation mark has swallowed rows.
            throw LineFault(row_.line, unclosed);
        }
        cell = copies_.emplace_back(std::string(cell).append(tail));
    }
    next_line_ += n_line_ends;
    row_.fields.push_back({trimmed(cell), true});
    return true;
}

// Drops each of the `escapes` that stands before a quotation mark.
std::string_view RowSplitter::unescaped(std::string_view text, std::string_view escapes) {
    if (text.find('"') == std::string_view::npos) {
        return text;
    }
    std::string& copy = copies_.emplace_back();
    for (std::size_t i = 0; i < text.size(); ++i) {
        i += escapes.find(text[i]) != std::string_view::npos && text.substr(i + 1).starts_with('"');
        copy += text[i];
    }
    return copy;
}

void RowSplitter::tidy_cells() {
    while (!row_.fields.empty() && row_.fields.back().text.empty()) {
        row_.fields.pop_back();
    }
    if (row_.fields.size() != 1) {
        return;
    }
    auto [text, is_quoted] = row_.fields[0];
    if (text.starts_with("# isolated: ")) { // Quoted, since the label needs it.
        row_.fields.clear();
        row_.comment = text;
    } else if (dialect_.delimiter == "\t" && !is_quoted && starts_with_two_integers(text)) {
        row_.fields.clear(); // Somebody typed this row with spaces.
        split_words(text);
    }
}

} // namespace cliquenet
