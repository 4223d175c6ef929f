#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "io/gml_reader.hpp"
#include "io/numbered_reader.hpp"
#include "io/table_reader.hpp"
#include "support.hpp"

namespace cliquenet {
namespace {

constexpr int n_random_texts = 3000;

// In memory of its own and with no terminator, so that an overrun shows.
std::vector<char> random_text(Random& random) {
    static constexpr std::array<std::string_view, 30> pieces{
        "0",    "1",    "2",      "3",      "1 2\n",  "67108864", "99999999999999999999",
        " ",    " ",    ",",      "\t",     "\n",     "\r",       "\"",
        "\"\"", "\\",   "#",      "%",      "{}",     "e",        "-",
        ".",    "#N/A", "\u00a0", "\u2003", "\ufeff", "§",        "# isolated: ",
        "\xe2", "\x80"};
    std::string text;
    for (std::size_t n = random.below(16); n > 0; --n) {
        text += pieces[random.below(pieces.size())];
    }
    return {text.begin(), text.end()};
}

bool same_pairs(const Buffer<Edge>& a, const Buffer<Edge>& b) {
    return std::ranges::equal(a, b, [](Edge x, Edge y) { return x.u == y.u && x.v == y.v; });
}

// Null if a quotation mark is not closed.
std::optional<Table> read_in_two(TableReader reader, std::string_view text, std::size_t cut) {
    try {
        reader.read(text.substr(reader.read(text.substr(0, cut), false)), true);
    } catch (const LineFault&) {
        return std::nullopt;
    }
    return reader.take();
}

void a_table_is_the_same_wherever_it_is_cut(Random& random) {
    const std::array<std::string, 4> delimiters{" ", ",", "\t", "§"};
    for (int i = 0; i < n_random_texts; ++i) {
        const std::vector<char> bytes = random_text(random);
        const std::string_view text(bytes.data(), bytes.size());
        const Dialect dialect{delimiters[i % 4], i % 5 == 0, i % 7 == 0};
        const std::size_t second = 1 + random.below(2);
        const TableReader reader(dialect, {static_cast<Pairing>(i % 3),
                                           1,
                                           {second - 1, 2 * second},
                                           {"e"},
                                           false,
                                           2,
                                           i % 2 == 0,
                                           3,
                                           i % 11 < 4 ? "e" : "",
                                           {1, 3}});
        auto whole = read_in_two(reader, text, 0);
        const auto cut = read_in_two(reader, text, text.find('\n', random.below(8)) + 1);
        require(whole.has_value() == cut.has_value());
        if (whole && cut) {
            require(same_pairs(whole->pairs, cut->pairs) && whole->comments == cut->comments &&
                    whole->widths == cut->widths && whole->weights.values == cut->weights.values);
            const std::size_t n_labels = whole->labels.take_values().size();
            require(
                std::ranges::all_of(whole->pairs, [&](Edge pair) { return pair.v < n_labels; }));
        }
    }
}

void numbered_lines_hold_declared_vertices_or_are_declined(Random& random) {
    NumberedReader plain(3);
    require(plain.read("e 1 2\r\n e 3\t1 2.5 x\ne 1 4\n", {LineKind::pair, "e"}).second == 2);
    require(same_pairs(plain.pairs, {{0, 1}, {2, 0}}) && plain.n_weights == 1);
    require(plain.values == Buffer<double>{1, 2.5});
    for (int i = 0; i < n_random_texts; ++i) {
        const std::vector<char> text = random_text(random);
        const std::size_t n_leading = random.below(2);
        const LineShape shape{static_cast<LineKind>(i % 7), i % 5 == 0 ? "e" : "", n_leading,
                              random.below(3)};
        NumberedReader reader(3);
        reader.start_matrix(static_cast<Vertex>(n_leading), i % 2 == 0);
        require(reader.read({text.data(), text.size()}, shape).first <= text.size());
        require(std::ranges::all_of(reader.pairs, [](Edge e) { return e.u < 3 && e.v < 3; }));
        require(shape.kind != LineKind::entry ||
                reader.values.size() == shape.n_values * reader.pairs.size());
    }
}

void labels_keep_their_numbers_as_the_index_grows(Random& /*random*/) {
    LabelIndex index;
    std::vector<Edge> pairs;
    for (Vertex i = 0; i < 1800; ++i) {
        const std::array texts{std::to_string(i % 900), std::to_string(10'000'000 + i % 900),
                               std::string("0").append(std::to_string(i % 900))};
        pairs.push_back({i % 900, index.add({texts[i % 3]}, 1)});
    }
    index.decode(pairs, false);
    require(std::ranges::all_of(pairs, [](Edge pair) { return pair.u == pair.v; }));
}

void digits_are_converted_as_one_at_a_time(Random& random) {
    for (int i = 0; i < n_random_texts; ++i) {
        const std::uint64_t value = random.below(std::uint64_t{1} << (1 + random.below(40)));
        const std::string digits = std::to_string(value);
        const std::string text = digits + "/: \n\xb9\xff"[random.below(6)] + "12345678";
        const Digits found = leading_digits(text);
        require(found.length == digits.size() && found.value == value);
    }
}

// Each start of the text lies in memory of its own, so that an overrun shows.
template <class Visit> void for_each_start(std::string_view text, Visit visit) {
    for (std::size_t size = 0; size <= text.size(); ++size) {
        const std::vector<char> bytes(text.begin(),
                                      text.begin() + static_cast<std::ptrdiff_t>(size));
        visit(std::string_view(bytes.data(), size));
    }
}

void gml_that_is_cut_short_is_refused(Random& /*random*/) {
    const std::string_view whole =
        "graph [ # é\r\n node [\n id a b\n label \"[\n\" x [ y 1 ] ]\u2003]";
    for_each_start(whole, [&](std::string_view text) {
        try {
            const GmlDocument document = read_gml(text, 3);
            require(text.empty() || (text == whole && document.values.texts()[0] == "a b"));
        } catch (const LineFault&) {
            require(text != whole);
        }
    });
}

} // namespace

Tests reading_tests() {
    return {a_table_is_the_same_wherever_it_is_cut,
            numbered_lines_hold_declared_vertices_or_are_declined,
            labels_keep_their_numbers_as_the_index_grows, digits_are_converted_as_one_at_a_time,
            gml_that_is_cut_short_is_refused};
}

} // namespace cliquenet
