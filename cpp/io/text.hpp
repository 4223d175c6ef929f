// Lines, white space and numbers in UTF-8 text.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/platform.hpp"

namespace cliquenet {

// A file breaks the syntax of its format. A {} in the cause stands for the token.
struct LineFault : std::runtime_error {
    LineFault(std::uint64_t at, const std::string& cause, std::string_view about = {})
        : std::runtime_error(cause), line(at), token(about) {}

    std::uint64_t line;
    std::string_view token; // A view of the text.
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool at_line_end(std::string_view text) { return text.empty() || is_line_end(text[0]); }

template <class Holds> std::string_view take_while(std::string_view& text, Holds holds) {
    std::size_t n = 0;
    while (n < text.size() && holds(text[n])) {
        ++n;
    }
    const std::string_view taken(text.begin(), text.begin() + n);
    text.remove_prefix(n);
    return taken;
}

inline std::string_view take_to_line_end(std::string_view& text) {
    return take_while(text, [](char c) { return !is_line_end(c); });
}

inline void skip_line_end(std::string_view& text) {
    if (!text.empty()) {
        text.remove_prefix(text[0] == '\r' && text.starts_with("\r\n") ? 2 : 1);
    }
}

// The bytes of the white space character that starts the text, or 0. A line end is none.
inline std::size_t space_length(std::string_view text) {
    if (text.empty() || static_cast<unsigned char>(text[0]) < 0xc2) {
        return !text.empty() && (is_blank(text[0]) || text[0] == '\f' || text[0] == '\v');
    }
    if (text.starts_with("\u00a0")) {
        return 2;
    }
    const std::string_view three = text.substr(0, 3);
    const bool is_space = (three >= "\u2000" && three <= "\u200a") || three == "\u202f" ||
                          three == "\u205f" || three == "\u3000";
    return is_space && three.size() == 3 ? 3 : 0;
}

inline void skip_spaces(std::string_view& text) {
    while (const std::size_t n = space_length(text)) {
        text.remove_prefix(n);
    }
}

inline std::string_view trimmed(std::string_view text) {
    const auto is_plain = [](char c) { return static_cast<signed char>(c) > ' '; };
    if (text.empty() || (is_plain(text.front()) && is_plain(text.back()))) [[likely]] {
        return text;
    }
    const auto space_at = [&](std::size_t start) {
        return is_line_end(text[start]) ? 1 : space_length(text.substr(start));
    };
    while (!text.empty() && space_at(0) > 0) {
        text.remove_prefix(space_at(0));
    }
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && (static_cast<unsigned char>(text[last]) & 0xc0U) == 0x80U) {
            --last;
        }
        if (space_at(last) == 0) {
            break;
        }
        text.remove_suffix(text.size() - last);
    }
    return text;
}

struct Digits {
    std::size_t length;
    std::uint64_t value; // Wrapped around, if there are more than 19.
};

// Those that start the text. Up to seven are converted at once in a register, since the lengths
// of numbers vary and a loop over their digits would mispredict its end.
inline Digits leading_digits(std::string_view text) {
    if (text.size() >= 8 && std::endian::native == std::endian::little) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, text.data(), 8);
        bytes ^= 0x3030303030303030U;
        const std::uint64_t others = ((bytes + 0x7676767676767676U) | bytes) & 0x8080808080808080U;
        if (const unsigned length = std::countr_zero(others) / 8; length > 0 && length < 8) {
            bytes <<= 64 - 8 * length;
            bytes = (bytes * 10 + (bytes >> 8U)) & 0x00ff00ff00ff00ffU;
            bytes = (bytes * 100 + (bytes >> 16U)) & 0x0000ffff0000ffffU;
            return {length, (bytes * 10'000 + (bytes >> 32U)) & 0xffffffffU};
        }
    }
    Digits digits{0, 0};
    for (; digits.length < text.size() && is_digit(text[digits.length]); ++digits.length) {
        digits.value = 10 * digits.value + static_cast<unsigned>(text[digits.length] - '0');
    }
    return digits;
}

// Without sign or leading zero, so that the number and its text determine each other.
inline std::optional<std::int64_t> plain_integer(std::string_view text) {
    if (text.empty() || text.size() > 19 || (text[0] == '0' && text.size() > 1)) {
        return std::nullopt;
    }
    std::uint64_t value = 0;
    for (const char c : text) {
        if (!is_digit(c)) {
            return std::nullopt;
        }
        value = 10 * value + static_cast<unsigned>(c - '0');
    }
    return value <= INT64_MAX ? std::optional(static_cast<std::int64_t>(value)) : std::nullopt;
}

// Takes a finite number off the text.
inline bool take_real(std::string_view& text, double& value) {
    return take_double(text, value) && std::isfinite(value);
}

// Digits with a sign, a decimal point or comma, and an exponent.
inline bool is_number(std::string_view text) {
    const auto skip_one_of = [&](char a, char b) {
        const bool found = text.starts_with(a) || text.starts_with(b);
        text.remove_prefix(found ? 1 : 0);
        return found;
    };
    skip_one_of('+', '-');
    std::size_t n_digits = take_while(text, is_digit).size();
    if (skip_one_of('.', ',')) {
        n_digits += take_while(text, is_digit).size();
    }
    if (skip_one_of('e', 'E')) {
        skip_one_of('+', '-');
        n_digits = std::min(n_digits, take_while(text, is_digit).size());
    }
    return n_digits > 0 && text.empty();
}

} // namespace cliquenet
