#include "core/simplify.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace cliquenet {
namespace {

using Key = std::uint64_t; // One end of a pair above the other.

struct WeightedKey {
    Key key; // Its lowest bit tells whether the pair runs downwards.
    double weight;
};

Key key_of(Key key) { return key; }
Key key_of(WeightedKey pair) { return pair.key; }

constexpr unsigned max_digit_bits = 11;
constexpr std::size_t batch = 8;
constexpr std::size_t bytes_per_bucket = std::size_t{1} << 17U; // Twice this fits the L2 cache.
constexpr double mirror_tolerance = 1e-6; // The halves of a correlation matrix differ by rounding.

// A stable counting sort by one digit. Leaves the end of each digit's items in `places`.
template <class ItemAt, class Item>
void deal(std::size_t n, ItemAt item_at, Item* out, unsigned shift,
          std::vector<std::size_t>& places) {
    std::ranges::fill(places, 0);
    const auto place = [shift, mask = places.size() - 1, all = places.data()](Item item) {
        return all + ((key_of(item) >> shift) & mask);
    };
    // Items, then places, then stores: no load has to wait for the address of a store.
    const auto in_batches = [&](auto visit) {
        paced_for(n / batch, [=](std::size_t i) {
            std::array<Item, batch> items{};
            for (std::size_t j = 0; j < batch; ++j) {
                items[j] = item_at(i * batch + j);
            }
            visit(items);
        });
        for (std::size_t i = n - n % batch; i < n; ++i) {
            visit(std::array{item_at(i)});
        }
    };
    in_batches([=](const auto& items) {
        for (const Item item : items) {
            ++*place(item);
        }
    });
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    in_batches([=](const auto& items) {
        std::array<std::size_t, batch> targets{};
        for (std::size_t j = 0; j < items.size(); ++j) {
            targets[j] = (*place(items[j]))++;
        }
        for (std::size_t j = 0; j < items.size(); ++j) {
            out[targets[j]] = items[j];
        }
    });
}

// By the lowest bits. The result is in `items` or in `spare`.
template <class Item>
std::span<const Item> sorted(std::span<Item> items, Buffer<Item>& spare, unsigned n_bits) {
    if (std::ranges::is_sorted(items, {}, [](Item item) { return key_of(item); })) {
        return items;
    }
    const unsigned n_passes = (n_bits + max_digit_bits - 1) / max_digit_bits;
    const unsigned digit_bits = (n_bits + n_passes - 1) / n_passes;
    std::vector<std::size_t> places(std::size_t{1} << digit_bits);
    spare.resize(std::max(spare.size(), items.size()));
    Item* from = items.data();
    Item* to = spare.data();
    for (unsigned shift = 0; shift < n_bits; shift += digit_bits, std::swap(from, to)) {
        deal(items.size(), [from](std::size_t i) { return from[i]; }, to, shift, places);
    }
    return {from, items.size()};
}

// Copies all items, and then visits them in sorted buckets, none of which splits a leading vertex.
template <class ItemAt, class Visit>
void sort_in_buckets(std::size_t n, ItemAt item_at, unsigned key_bits, Visit visit) {
    using Item = decltype(item_at(0));
    const auto wanted = static_cast<unsigned>(std::bit_width(n * sizeof(Item) / bytes_per_bucket));
    const unsigned bucket_bits = std::min({wanted, max_digit_bits, key_bits / 2});
    Buffer<Item> items(n);
    std::vector<std::size_t> bucket_ends(std::size_t{1} << bucket_bits);
    deal(n, item_at, items.data(), key_bits - bucket_bits, bucket_ends);
    Buffer<Item> spare;
    std::size_t start = 0;
    for (const std::size_t end : bucket_ends) {
        visit(sorted(std::span(items.data() + start, end - start), spare, key_bits - bucket_bits));
        start = end;
    }
}

unsigned checked_vertex_bits(std::size_t n_vertices, Vertices ends) {
    Vertex largest = 0;
    paced_for(ends.size(), [&](std::size_t i) { largest = std::max(largest, ends[i]); });
    if (n_vertices > max_vertices) {
        throw std::length_error(std::to_string(n_vertices) + " vertices are too many");
    }
    if (!ends.empty() && largest >= n_vertices) {
        throw std::invalid_argument("vertex " + std::to_string(largest) + " is out of range");
    }
    return static_cast<unsigned>(std::bit_width(largest));
}

// Adds up the pairs of each edge, which come in the order of their keys.
class WeightedEdges {
public:
    WeightedEdges(std::size_t n_pairs, unsigned vertex_bits, bool is_matrix)
        : vertex_bits_(vertex_bits), is_matrix_(is_matrix) {
        lowers_.reserve(n_pairs);
        uppers_.reserve(n_pairs);
        totals_.reserve(n_pairs);
    }

    void add(std::span<const WeightedKey> pairs) {
        Pacer pacer;
        for (std::size_t i = 0; i < pairs.size();) {
            const Key edge = pairs[i].key >> 1U;
            std::array<double, 2> sums{};
            std::size_t n_given = 0;
            double largest = 0;
            for (; i < pairs.size() && pairs[i].key >> 1U == edge; ++i) {
                sums[pairs[i].key & 1U] += pairs[i].weight;
                largest = std::max(largest, std::abs(pairs[i].weight));
                ++(pairs[i].weight == 0 ? n_zeros_ : n_given);
                pacer.advance();
            }
            add(edge, sums[0], sums[1], is_matrix_ ? 0 : largest, n_given);
        }
    }

    WeightedGraph graph(std::size_t n_vertices) && {
        Buffer<double>& weights = is_mirrored_ ? upward_ : totals_;
        if (!std::ranges::all_of(weights, [](double weight) { return std::isfinite(weight); })) {
            throw std::invalid_argument(
                "the weights of a repeated pair add up to more than a float can hold");
        }
        return {Graph::from_sorted_edges(n_vertices, lowers_, uppers_), std::move(weights),
                n_loops_, n_zeros_};
    }

private:
    // Weights that cancel still join the two vertices. Within a direction, `largest` stands in.
    void add(Key edge, double up, double down, double largest, std::size_t n_given) {
        const auto lower = static_cast<Vertex>(edge >> vertex_bits_);
        const auto upper = static_cast<Vertex>(edge & ((Key{1} << vertex_bits_) - 1));
        const bool is_zero = up == 0 && down == 0;
        if (lower == upper || (is_zero && largest == 0)) {
            (lower == upper ? n_loops_ : n_zeros_) += n_given;
            return;
        }
        lowers_.push_back(lower);
        uppers_.push_back(upper);
        const double total = up == -down ? std::abs(up) : up + down;
        totals_.push_back(is_zero ? largest : total);
        is_mirrored_ = is_mirrored_ && std::isfinite(down) &&
                       std::abs(up - down) <= mirror_tolerance * std::abs(down);
        if (is_mirrored_) {
            upward_.push_back(is_zero ? largest : up);
        }
    }

    unsigned vertex_bits_;
    bool is_matrix_;
    Buffer<Vertex> lowers_;
    Buffer<Vertex> uppers_;
    Buffer<double> totals_;
    Buffer<double> upward_; // While the directions mirror each other.
    bool is_mirrored_ = true;
    std::size_t n_loops_ = 0;
    std::size_t n_zeros_ = 0;
};

} // namespace

std::pair<Graph, std::size_t> simplify(std::size_t n_vertices, std::span<Vertex> ends) {
    const unsigned vertex_bits = checked_vertex_bits(n_vertices, ends);
    const std::size_t n_pairs = ends.size() / 2;
    const auto key_at = [vertex_bits, all = ends.data()](std::size_t i) -> Key {
        const Key u = all[2 * i];
        const Key v = all[2 * i + 1];
        return std::max(u << vertex_bits | v, v << vertex_bits | u);
    };
    std::size_t n_edges = 0;
    std::size_t n_loops = 0;
    // The distinct edges go into the two halves of `ends`.
    sort_in_buckets(n_pairs, key_at, 2 * vertex_bits, [&](std::span<const Key> bucket) {
        paced_for(bucket.size(), [&](std::size_t i) {
            const auto lower = static_cast<Vertex>(bucket[i] & ((Key{1} << vertex_bits) - 1));
            const auto upper = static_cast<Vertex>(bucket[i] >> vertex_bits);
            ends[n_edges] = lower;
            ends[n_pairs + n_edges] = upper;
            n_loops += lower == upper;
            n_edges += lower != upper && (i == 0 || bucket[i] != bucket[i - 1]);
        });
    });
    const Vertices uppers = ends.subspan(n_pairs, n_edges);
    return {Graph::from_sorted_edges(n_vertices, ends.first(n_edges), uppers), n_loops};
}

WeightedGraph simplify_weighted(std::size_t n_vertices, Vertices ends,
                                std::span<const double> weights, bool is_matrix) {
    if (ends.size() != 2 * weights.size()) {
        throw std::invalid_argument("every pair needs a weight");
    }
    const unsigned vertex_bits = checked_vertex_bits(n_vertices, ends);
    const auto pair_at = [=](std::size_t i) {
        const Key u = ends[2 * i];
        const Key v = ends[2 * i + 1];
        const Key edge = std::min(u << vertex_bits | v, v << vertex_bits | u);
        return WeightedKey{edge << 1U | Key{u > v}, weights[i]};
    };
    WeightedEdges edges(weights.size(), vertex_bits, is_matrix);
    sort_in_buckets(weights.size(), pair_at, 2 * vertex_bits + 1,
                    [&](std::span<const WeightedKey> bucket) { edges.add(bucket); });
    return std::move(edges).graph(n_vertices);
}

void renumber(std::span<Vertex> ends, Vertices first, Vertices second) {
    paced_for(ends.size() / 2, [&](std::size_t i) {
        if (ends[2 * i] >= first.size() || ends[2 * i + 1] >= second.size()) {
            throw std::invalid_argument("a vertex is out of range");
        }
        ends[2 * i] = first[ends[2 * i]];
        ends[2 * i + 1] = second[ends[2 * i + 1]];
    });
}

} // namespace cliquenet
