// The weights of a table's pairs. They take no memory until one is kept.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/buffer.hpp"
#include "io/text.hpp"

namespace cliquenet {

class WeightColumn {
public:
    using Cell = std::pair<std::uint64_t, std::string>; // With its line.

    // The weight of a cell, if it holds one.
    std::optional<double> read(std::string_view text, std::uint64_t line) {
        if (text.empty()) {
            return std::nullopt;
        }
        const std::string_view number = text.substr(text.starts_with('+') ? 1 : 0);
        double weight = 0;
        if (!parse(number, weight) && !parse(with_point(number, line, text), weight)) {
            note(first_word_, line, text);
            return std::nullopt;
        }
        has_point_ = has_point_ || number.find('.') != std::string_view::npos;
        ++n_given;
        n_zeros += weight == 0;
        return weight;
    }

    // The first cell that is no number, or whose comma may group thousands.
    [[nodiscard]] std::optional<Cell> first_fault() const {
        return first_word_ || (shows_decimal_comma_ && !has_point_) ? first_word_ : first_comma_;
    }

    Buffer<double> values; // Up to the last pair that has one, and 1 where there is none.
    std::uint64_t n_given = 0;
    std::uint64_t n_zeros = 0;
    std::uint64_t first_missing = 0; // The line of the first empty cell.

private:
    static bool parse(std::string_view number, double& weight) {
        return take_real(number, weight) && number.empty();
    }

    std::string_view with_point(std::string_view number, std::uint64_t line,
                                std::string_view cell) {
        spelling_ = number;
        if (const std::size_t comma = number.find(','); comma != std::string_view::npos) {
            note(first_comma_, line, cell);
            shows_decimal_comma_ |=
                number.size() - comma != 4 || number.starts_with('0') || number.starts_with("-0");
            spelling_[comma] = '.';
        }
        return spelling_;
    }

    static void note(std::optional<Cell>& first, std::uint64_t line, std::string_view text) {
        if (!first) {
            first.emplace(line, text);
        }
    }

    std::optional<Cell> first_word_;
    std::optional<Cell> first_comma_;
    bool shows_decimal_comma_ = false;
    bool has_point_ = false;
    std::string spelling_;
};

} // namespace cliquenet
