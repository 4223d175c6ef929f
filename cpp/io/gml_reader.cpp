#include "io/gml_reader.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/checkpoint.hpp"
#include "io/text.hpp"

namespace cliquenet {
namespace {

constexpr bool is_mark(char c) { return c == '[' || c == ']' || c == '"'; }

constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

bool is_key(std::string_view token) {
    return is_letter(token[0]) && std::ranges::all_of(token, [](char c) {
               return is_letter(c) || is_digit(c) || c == '.' || c == ':' || c == '-';
           });
}

bool spells(std::string_view key, std::string_view lower_case) {
    return std::ranges::equal(key, lower_case, {},
                              [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
}

bool holds_an_id(std::string_view key) { return key == "id" || key == "source" || key == "target"; }

std::string_view take_word(std::string_view& text) {
    const std::string_view start = text;
    while (!at_line_end(text) && !is_mark(text[0]) && space_length(text) == 0) {
        text.remove_prefix(1);
    }
    return start.substr(0, start.size() - text.size());
}

class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text) {}

    // Those of the last token.
    [[nodiscard]] std::uint64_t line() const { return line_; }
    [[nodiscard]] bool starts_line() const { return starts_line_; }

    // A string, a bracket or a word. Empty at the end.
    std::string_view next() {
        for (skip_spaces(rest_); !rest_.empty() && (is_line_end(rest_[0]) || rest_[0] == '#');
             skip_spaces(rest_)) {
            take_to_line_end(rest_);
            skip_line_end(rest_);
            ++next_line_;
        }
        if (rest_.empty()) {
            return {};
        }
        starts_line_ = std::exchange(line_, next_line_) != next_line_;
        if (!is_mark(rest_[0])) {
            return take_word(rest_);
        }
        const std::size_t last = rest_[0] == '"' ? rest_.find('"', 1) : 0;
        if (last == std::string_view::npos) {
            throw LineFault(line_, "a quotation mark is not closed");
        }
        const std::string_view token = rest_.substr(0, last + 1);
        rest_.remove_prefix(token.size());
        next_line_ += static_cast<std::uint64_t>(std::ranges::count(token, '\n'));
        return token;
    }

    // Gephi leaves ids unquoted, spaces and all, with a line for each.
    std::string_view with_later_words(std::string_view first) {
        std::string_view rest = rest_;
        std::string_view last = first;
        for (skip_spaces(rest); !at_line_end(rest); skip_spaces(rest)) {
            const bool follows_key = holds_an_id(last) || last == "label";
            last = take_word(rest);
            if (follows_key || last.empty() || last.find('#') != std::string_view::npos) {
                return first;
            }
        }
        rest_ = rest;
        return {std::to_address(first.begin()), std::to_address(last.end())};
    }

private:
    std::string_view rest_;
    std::uint64_t line_ = 0;
    std::uint64_t next_line_ = 1;
    bool starts_line_ = false;
};

class Parser {
public:
    Parser(std::string_view text, std::size_t max_nesting, GmlDocument& document)
        : tokens_(text), max_nesting_(max_nesting), document_(document) {}

    void parse() {
        Pacer pacer;
        for (std::string_view key = tokens_.next(); !key.empty(); key = tokens_.next()) {
            if (key == "]" && !path_.empty()) {
                path_.pop_back();
            } else if (is_key(key)) {
                parse_value(key);
            } else {
                throw LineFault(tokens_.line(), "expected a key, not {}", key);
            }
            pacer.advance();
        }
        if (!path_.empty()) {
            throw LineFault(tokens_.line(), cut_short);
        }
    }

private:
    static constexpr const char* cut_short =
        "the file ends in the middle of a list; is it cut short?";

    void parse_value(std::string_view key) {
        const bool may_have_spaces = tokens_.starts_line() && holds_an_id(key);
        std::string_view value = tokens_.next();
        if (value.empty() || value == "]") {
            throw LineFault(tokens_.line(), value.empty() ? cut_short : "the key {} has no value",
                            key);
        }
        if (value == "[") {
            if (!path_.empty() && path_.back() != nullptr && path_.back() != &document_.graphs) {
                path_.back()->add(key, document_.values.number(value)); // So that it can be named.
            }
            open_list(key);
            return;
        }
        if (may_have_spaces && !tokens_.starts_line() && value[0] != '"' && !is_digit(value[0])) {
            value = tokens_.with_later_words(value);
        }
        if (!path_.empty() && path_.back() != nullptr) {
            path_.back()->add(key, document_.values.number(value));
        }
    }

    void open_list(std::string_view key) {
        if (path_.size() == max_nesting_) {
            throw LineFault(tokens_.line(), "the nesting is deeper than the limit of " +
                                                std::to_string(max_nesting_));
        }
        if (Records* records = path_.emplace_back(records_for(key))) {
            records->open(tokens_.line());
        }
    }

    [[nodiscard]] Records* records_for(std::string_view key) const {
        if (path_.empty()) {
            return spells(key, "graph") ? &document_.graphs : nullptr;
        }
        if (path_.back() != &document_.graphs) {
            return nullptr;
        }
        if (spells(key, "node")) {
            return &document_.nodes;
        }
        return spells(key, "edge") ? &document_.edges : nullptr;
    }

    Tokens tokens_;
    std::size_t max_nesting_;
    GmlDocument& document_;
    std::vector<Records*> path_; // For each open list, or null if it is passed over.
};

} // namespace

GmlDocument read_gml(std::string_view text, std::size_t max_nesting) {
    GmlDocument document;
    Parser(text, max_nesting, document).parse();
    return document;
}

} // namespace cliquenet
