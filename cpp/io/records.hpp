// Nodes or edges with their keys and values, as a column for each key.
//
// All texts are views of the file. Equal values share one number, so each is interpreted once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "core/checkpoint.hpp"
#include "io/label_index.hpp"

namespace cliquenet {

// Numbers texts as they first appear, by open addressing. A short text is its own key, so that
// finding it again does not touch the place in the file where it first stood.
class Numbering {
public:
    std::uint32_t number(std::string_view text) {
        if (2 * texts_.size() >= slots_.size()) {
            grow();
        }
        const std::uint64_t key = key_of(text);
        Slot& slot =
            find(key, [&](std::uint32_t known) { return is_short(text) || texts_[known] == text; });
        if (slot.key == 0) {
            slot = {key, static_cast<std::uint32_t>(texts_.size())};
            texts_.push_back(text);
        }
        return slot.number;
    }

    [[nodiscard]] const std::vector<std::string_view>& texts() const { return texts_; }

private:
    struct Slot {
        std::uint64_t key; // 0 if it is empty.
        std::uint32_t number;
    };

    static bool is_short(std::string_view text) { return text.size() < 8; }

    static std::uint64_t key_of(std::string_view text) {
        if (!is_short(text)) {
            return hash_of(text) | std::uint64_t{1} << 63U;
        }
        std::uint64_t key = 1;
        for (const char c : text) {
            key = key << 8U | static_cast<unsigned char>(c);
        }
        return key;
    }

    template <class Matches> Slot& find(std::uint64_t key, Matches matches) {
        for (std::size_t i = scrambled(key);; ++i) {
            Slot& slot = slots_[i & (slots_.size() - 1)];
            if (slot.key == 0 || (slot.key == key && matches(slot.number))) {
                return slot;
            }
        }
    }

    void grow() {
        const std::size_t size = std::max<std::size_t>(16, 2 * slots_.size());
        const Buffer<Slot> old = std::exchange(slots_, filled(size, Slot{0, 0}));
        paced_for(old.size(), [&](std::size_t i) {
            if (old[i].key != 0) {
                find(old[i].key, [](std::uint32_t /*known*/) { return false; }) = old[i];
            }
        });
    }

    Buffer<Slot> slots_;
    std::vector<std::string_view> texts_;
};

struct Records {
    struct Column {
        Buffer<std::uint32_t> owners; // The records that have the key,
        Buffer<std::uint32_t> values; // and the numbers of their values.
    };

    void open(std::uint64_t line) { lines.push_back(line); }

    // To the last record, which may have the key already.
    void add(std::string_view key, std::uint32_t value) {
        const std::uint32_t place = keys.number(key);
        Column& column = place < columns.size() ? columns[place] : columns.emplace_back();
        column.owners.push_back(static_cast<std::uint32_t>(lines.size() - 1));
        column.values.push_back(value);
    }

    Buffer<std::uint64_t> lines; // Where each record starts.
    Numbering keys;
    std::vector<Column> columns;
};

} // namespace cliquenet
