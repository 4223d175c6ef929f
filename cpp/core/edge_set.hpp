// A hash set for a fixed number of edges that are always coming and going.
//
// Why it is fast: a bucket has a byte of each key's hash in one word, which nearly always decides
// without a look at the keys or a mispredicted branch. Those words alone fit a near cache.
#pragma once

#include "core/edge_table.hpp"

namespace cliquenet {

class EdgeSet {
public:
    struct Hashed {
        EdgeKey key;
        std::size_t bucket;
        std::uint64_t tag; // From 1 to 255.
    };

    explicit EdgeSet(std::size_t n_edges)
        : tags_(filled<std::uint64_t>(std::bit_ceil(n_edges / 2 + 2), 0)), keys_(8 * tags_.size()),
          shift_(64 - std::countr_zero(tags_.size())) {}

    [[nodiscard]] Hashed hashed(Edge edge) const {
        const EdgeKey key = key_of(edge.u, edge.v);
        const Wide product = Wide{key ^ 0x9e3779b97f4a7c15} * 0xd6e8feb86659fd93;
        const auto hash =
            (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64)) *
            0x9e3779b97f4a7c15;
        return {key, static_cast<std::size_t>(hash >> shift_),
                std::max<std::uint64_t>(1, hash >> 24U & 255U)};
    }

    void fetch_tags(const Hashed& edge) const { prefetch(&tags_[edge.bucket]); }
    void fetch_keys(const Hashed& edge) const { prefetch(&keys_[8 * edge.bucket]); }

    [[nodiscard]] bool contains(const Hashed& edge) const {
        for (std::size_t bucket = edge.bucket;; bucket = after(bucket)) {
            if (mark_of(edge, bucket) != 0) {
                return true;
            }
            if (tags_[bucket] < one_passed) [[likely]] {
                return false;
            }
        }
    }

    // Requires that it is absent.
    void insert(const Hashed& edge) {
        std::size_t bucket = edge.bucket;
        for (; marks(bucket, 0) == 0; bucket = after(bucket)) {
            tags_[bucket] += tags_[bucket] < most_passed ? one_passed : 0;
        }
        const auto place = static_cast<unsigned>(std::countr_zero(marks(bucket, 0)) / 8);
        tags_[bucket] |= edge.tag << 8 * place;
        keys_[8 * bucket + place] = edge.key;
    }

    // Requires that it is present.
    void erase(const Hashed& edge) {
        std::size_t bucket = edge.bucket;
        std::uint64_t mark = marks(bucket, edge.tag);
        if ((mark & (mark - 1)) != 0 || tags_[bucket] >= one_passed) [[unlikely]] {
            for (; (mark = mark_of(edge, bucket)) == 0; bucket = after(bucket)) {
                tags_[bucket] -= tags_[bucket] < most_passed ? one_passed : 0;
            }
        }
        tags_[bucket] ^= (mark >> 7U) * edge.tag;
    }

private:
    // Seven bytes are tags, or 0. The last counts the keys that found the bucket full and passed
    // on.
    static constexpr std::uint64_t ones = 0x01010101010101;
    static constexpr std::uint64_t one_passed = std::uint64_t{1} << 56U;
    static constexpr std::uint64_t most_passed = 255 * one_passed;

    [[nodiscard]] std::size_t after(std::size_t bucket) const {
        return (bucket + 1) & (tags_.size() - 1);
    }

    // The top bit of each byte that has this tag.
    [[nodiscard]] std::uint64_t marks(std::size_t bucket, std::uint64_t tag) const {
        const std::uint64_t differences = tags_[bucket] ^ tag * ones;
        return ~(((differences & 127 * ones) + 127 * ones) | differences) & 128 * ones;
    }

    [[nodiscard]] std::uint64_t mark_of(const Hashed& edge, std::size_t bucket) const {
        std::uint64_t rest = marks(bucket, edge.tag);
        while (rest != 0 && keys_[8 * bucket + std::countr_zero(rest) / 8] != edge.key) {
            rest &= rest - 1;
        }
        return rest & -rest;
    }

    Buffer<std::uint64_t> tags_;
    Buffer<EdgeKey> keys_;
    unsigned shift_;
};

} // namespace cliquenet
