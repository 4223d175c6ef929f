#include "core/simplify.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace cliquenet {
namespace {

using Key = std::uint64_t; // The upper end above the lower one.

constexpr unsigned max_digit_bits = 11;
constexpr std::size_t batch = 8;
constexpr std::size_t keys_per_bucket = std::size_t{1} << 14U; // Twice this fits the L2 cache.

// A stable counting sort by one digit. Leaves the end of each digit's keys in `places`.
template <class KeyAt>
void deal(std::size_t n, KeyAt key_at, Key* out, unsigned shift, std::vector<std::size_t>& places) {
    std::ranges::fill(places, 0);
    const auto place = [shift, mask = places.size() - 1, all = places.data()](Key key) {
        return all + ((key >> shift) & mask);
    };
    // Keys, then places, then stores: no load has to wait for the address of a store.
    const auto in_batches = [&](auto visit) {
        paced_for(n / batch, [=](std::size_t i) {
            std::array<Key, batch> keys{};
            for (std::size_t j = 0; j < batch; ++j) {
                keys[j] = key_at(i * batch + j);
            }
            visit(keys);
        });
        for (std::size_t i = n - n % batch; i < n; ++i) {
            visit(std::array{key_at(i)});
        }
    };
    in_batches([=](const auto& keys) {
        for (const Key key : keys) {
            ++*place(key);
        }
    });
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    in_batches([=](const auto& keys) {
        auto targets = keys;
        for (Key& target : targets) {
            target = (*place(target))++;
        }
        for (std::size_t j = 0; j < keys.size(); ++j) {
            out[targets[j]] = keys[j];
        }
    });
}

// By the lowest bits. The result is in `keys` or in `spare`.
std::span<const Key> sorted(std::span<Key> keys, Buffer<Key>& spare, unsigned n_bits) {
    if (std::ranges::is_sorted(keys)) {
        return keys;
    }
    const unsigned n_passes = (n_bits + max_digit_bits - 1) / max_digit_bits;
    const unsigned digit_bits = (n_bits + n_passes - 1) / n_passes;
    std::vector<std::size_t> places(std::size_t{1} << digit_bits);
    spare.resize(std::max(spare.size(), keys.size()));
    Key* from = keys.data();
    Key* to = spare.data();
    for (unsigned shift = 0; shift < n_bits; shift += digit_bits, std::swap(from, to)) {
        deal(keys.size(), [from](std::size_t i) { return from[i]; }, to, shift, places);
    }
    return {from, keys.size()};
}

// Puts the distinct edges into the two halves of `ends`. Returns their number and that of loops.
std::pair<std::size_t, std::size_t> sort_edges(std::span<Vertex> ends, unsigned vertex_bits) {
    const std::size_t n_pairs = ends.size() / 2;
    const auto wanted_bits = static_cast<unsigned>(std::bit_width(n_pairs / keys_per_bucket));
    const unsigned bucket_bits = std::min({wanted_bits, max_digit_bits, vertex_bits});
    const unsigned other_bits = 2 * vertex_bits - bucket_bits;
    const auto key_at = [vertex_bits, all = ends.data()](std::size_t i) {
        const Key u = all[2 * i];
        const Key v = all[2 * i + 1];
        return std::max(u << vertex_bits | v, v << vertex_bits | u);
    };
    Buffer<Key> keys(n_pairs);
    std::vector<std::size_t> bucket_ends(std::size_t{1} << bucket_bits);
    deal(n_pairs, key_at, keys.data(), other_bits, bucket_ends);

    Buffer<Key> spare;
    std::size_t n_edges = 0;
    std::size_t n_loops = 0;
    std::size_t start = 0;
    for (const std::size_t end : bucket_ends) {
        const auto bucket = sorted({keys.data() + start, end - start}, spare, other_bits);
        paced_for(bucket.size(), [&](std::size_t i) {
            const auto lower = static_cast<Vertex>(bucket[i] & ((Key{1} << vertex_bits) - 1));
            const auto upper = static_cast<Vertex>(bucket[i] >> vertex_bits);
            ends[n_edges] = lower;
            ends[n_pairs + n_edges] = upper;
            n_loops += lower == upper;
            n_edges += lower != upper && (i == 0 || bucket[i] != bucket[i - 1]);
        });
        start = end;
    }
    return {n_edges, n_loops};
}

} // namespace

std::pair<Graph, std::size_t> simplify(std::size_t n_vertices, std::span<Vertex> ends) {
    Vertex largest = 0;
    paced_for(ends.size(), [&](std::size_t i) { largest = std::max(largest, ends[i]); });
    if (n_vertices > max_vertices) {
        throw std::length_error(std::to_string(n_vertices) + " vertices are too many");
    }
    if (!ends.empty() && largest >= n_vertices) {
        throw std::invalid_argument("vertex " + std::to_string(largest) + " is out of range");
    }
    const auto [n_edges, n_loops] =
        sort_edges(ends, static_cast<unsigned>(std::bit_width(largest)));
    const Vertices uppers = ends.subspan(ends.size() / 2, n_edges);
    return {Graph::from_sorted_edges(n_vertices, ends.first(n_edges), uppers), n_loops};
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
