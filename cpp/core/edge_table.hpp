// A hash table of edges with a fixed number of slots: linear probing, and deletion by moving later
// entries back, so that no tombstones build up.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/graph.hpp"

namespace cliquenet {

// The lower end, then the upper.
using EdgeKey = std::uint64_t;

inline constexpr EdgeKey no_edge = ~EdgeKey{0};

constexpr EdgeKey key_of(Vertex u, Vertex v) {
    return std::min(EdgeKey{u} << 32 | v, EdgeKey{v} << 32 | u);
}

// A slot has a `key`, which comes first. One slot must always stay empty.
template <class Slot> class EdgeTable {
public:
    explicit EdgeTable(std::size_t least_size)
        : slots_(filled(std::bit_ceil(least_size), Slot{no_edge})), mask_(slots_.size() - 1),
          shift_(64 - std::countr_zero(8 * slots_.size())) {}

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    Slot& operator[](std::size_t slot) { return slots_[slot]; }
    const Slot& operator[](std::size_t slot) const { return slots_[slot]; }

    // A key's home slot times eight, plus three more bits of its hash.
    [[nodiscard]] std::size_t mark_of(EdgeKey key) const {
        key *= 0x9e3779b97f4a7c15;
        return (key ^ key >> 32) * 0xd6e8feb86659fd93 >> shift_;
    }
    [[nodiscard]] std::size_t home(EdgeKey key) const { return mark_of(key) / 8; }
    [[nodiscard]] std::size_t after(std::size_t slot) const { return (slot + 1) & mask_; }
    void fetch(EdgeKey key) const { prefetch(&slots_[home(key)]); }

    // The key's slot, or the empty one where it would go.
    [[nodiscard]] std::size_t find(EdgeKey key) const {
        std::size_t slot = home(key);
        while (slots_[slot].key != key && slots_[slot].key != no_edge) {
            slot = after(slot);
        }
        return slot;
    }
    [[nodiscard]] bool contains(EdgeKey key) const { return slots_[find(key)].key == key; }
    void insert(Slot entry) { slots_[find(entry.key)] = entry; }

    void vacate(std::size_t slot) {
        for (std::size_t next = after(slot); slots_[next].key != no_edge; next = after(next)) {
            if (((next - home(slots_[next].key)) & mask_) >= ((next - slot) & mask_)) {
                slots_[slot] = slots_[next];
                slot = next;
            }
        }
        slots_[slot].key = no_edge;
    }

private:
    Buffer<Slot> slots_;
    std::size_t mask_;
    unsigned shift_;
};

} // namespace cliquenet
