// The graph that a chain changes. Its edges keep their numbers while their ends move.
//
// Why it is fast: detaching and attaching an edge take constant time, and the first vertices, which
// should be the hubs, also have their neighbours as a row of bits. Up to 8,192 vertices all have.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/graph.hpp"

namespace cliquenet {

using End = std::uint32_t; // Edge e has the ends 2e and 2e + 1.

constexpr End opposite(End end) { return end ^ 1U; }

class ChainGraph {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t words_per_chunk = 8; // A row is a whole number of these.

    ChainGraph(std::size_t n_vertices, std::span<const Edge> edges);
    explicit ChainGraph(Vertices degrees); // With room for these, and every edge detached.

    [[nodiscard]] Vertex n_vertices() const { return static_cast<Vertex>(lists_.size()); }
    [[nodiscard]] End n_ends() const { return static_cast<End>(ends_.size()); }
    [[nodiscard]] Vertex owner(End end) const { return ends_[end].owner; }
    [[nodiscard]] Vertex far_vertex(End end) const { return owner(opposite(end)); }
    [[nodiscard]] Vertex degree(Vertex v) const { return lists_[v].size; }
    [[nodiscard]] Vertices neighbours(Vertex v) const {
        return {&neighbours_[lists_[v].begin], degree(v)};
    }
    // The end at v of the edge to neighbours(v)[i].
    [[nodiscard]] End end_at(Vertex v, std::size_t i) const { return owned_[lists_[v].begin + i]; }
    // The end at u of the edge uv.
    [[nodiscard]] End end_between(Vertex u, Vertex v) const {
        const auto scan = [&](Vertex from, Vertex to) {
            return end_at(from, std::ranges::find(neighbours(from), to) - neighbours(from).begin());
        };
        charge(std::min(degree(u), degree(v)) / 4);
        return degree(u) < degree(v) ? scan(u, v) : opposite(scan(v, u));
    }

    [[nodiscard]] Buffer<Edge> edges() const;

    // Work stands in for time, so that a seed repeats a run. A unit takes a nanosecond or two.
    void charge(std::size_t work) const { work_ += work; }
    [[nodiscard]] std::uint64_t work_done() const { return work_; }

    [[nodiscard]] bool has_row(Vertex v) const { return v < n_rows_; }
    [[nodiscard]] std::size_t words_per_row() const { return words_per_row_; }
    [[nodiscard]] const Word* row(Vertex v) const { return &rows_[v * words_per_row_]; }

    [[nodiscard]] bool adjacent(Vertex u, Vertex v) const {
        const Vertex lower = std::min(u, v);
        const Vertex upper = std::max(u, v);
        if (has_row(lower)) {
            return bit_of(row(lower), upper) != 0;
        }
        Vertex n_found = 0;
        for (const Vertex w : neighbours(upper)) {
            n_found += w == lower;
        }
        return n_found != 0;
    }

    // In no particular order.
    void find_common_neighbours(Vertex u, Vertex v, std::vector<Vertex>& common) const {
        if (degree(u) > degree(v)) {
            std::swap(u, v);
        }
        if (has_row(u) && has_row(v) && words_per_row_ < degree(u)) {
            common.clear();
            for (std::size_t word = 0; word < words_per_row_; ++word) {
                for (Word both = row(u)[word] & row(v)[word]; both != 0; both &= both - 1) {
                    common.push_back(static_cast<Vertex>(word * 64 + std::countr_zero(both)));
                }
            }
            charge(32 + words_per_row_ + 4 * common.size());
            return;
        }
        // Without a branch, which would be mispredicted at every other vertex.
        Vertex* const first = found_.data();
        Vertex* last = first;
        with_row(v, [&](const Word* bits) {
            for (const Vertex w : neighbours(u)) {
                *last = w;
                last += bit_of(bits, w);
            }
        });
        common.assign(first, last);
        charge(48 + 2 * degree(u));
    }

    // Calls use(bits) with the row of v, which is made for the call if v has none.
    template <class Use> void with_row(Vertex v, Use use) const {
        if (has_row(v)) {
            use(row(v));
            return;
        }
        toggle_spare_row(v);
        use(spare_row_.data());
        toggle_spare_row(v);
        charge(std::size_t{4} * degree(v));
    }
    static Word bit_of(const Word* bits, Vertex v) { return bits[v / 64] >> v % 64 & 1; }

    void detach(End end) {
        toggle_bits(owner(end), far_vertex(end));
        unlist(end);
        unlist(opposite(end));
    }
    // Attaches a detached edge, with this end at u and the opposite one at v.
    void attach(End end, Vertex u, Vertex v) {
        toggle_bits(u, v);
        list(end, u, v);
        list(opposite(end), v, u);
    }
    void move(End end, Vertex to) {
        const Vertex far = far_vertex(end);
        toggle_bits(owner(end), far);
        toggle_bits(to, far);
        unlist(end);
        list(end, to, far);
        neighbours_[lists_[far].begin + ends_[opposite(end)].position] = to;
    }

private:
    struct List {
        std::size_t begin;
        Vertex size;
        Vertex capacity;
    };
    struct Place {
        Vertex owner;
        Vertex position;
    };

    void toggle_bits(Vertex u, Vertex v) {
        if (has_row(u)) {
            rows_[u * words_per_row_ + v / 64] ^= Word{1} << v % 64;
        }
        if (has_row(v)) {
            rows_[v * words_per_row_ + u / 64] ^= Word{1} << u % 64;
        }
    }
    void toggle_spare_row(Vertex v) const {
        for (const Vertex w : neighbours(v)) {
            spare_row_[w / 64] ^= Word{1} << w % 64;
        }
    }
    void unlist(End end) {
        const auto [v, position] = ends_[end];
        const std::size_t at = lists_[v].begin + position;
        const std::size_t last = lists_[v].begin + --lists_[v].size;
        neighbours_[at] = neighbours_[last];
        owned_[at] = owned_[last];
        ends_[owned_[at]].position = position;
    }
    void list(End end, Vertex v, Vertex neighbour) {
        if (lists_[v].size == lists_[v].capacity) [[unlikely]] {
            enlarge(v);
        }
        ends_[end] = {v, lists_[v].size};
        const std::size_t at = lists_[v].begin + lists_[v].size++;
        neighbours_[at] = neighbour;
        owned_[at] = end;
    }
    void enlarge(Vertex v);

    Buffer<List> lists_;
    Buffer<Vertex> neighbours_;
    Buffer<End> owned_;
    Buffer<Place> ends_;
    std::size_t words_per_row_;
    std::size_t n_rows_;
    Buffer<Word> rows_;
    mutable Buffer<Word> spare_row_; // All zero between calls.
    mutable Buffer<Vertex> found_;   // Room for any list.
    mutable std::uint64_t work_ = 0;
};

} // namespace cliquenet
