// How far the clique histogram has strayed from its target, and what holds it back.
#pragma once

#include "core/reals.hpp"
#include "rewiring/edge_change.hpp"
#include "rewiring/tuning.hpp"

namespace cliquenet {

using Offsets = std::vector<std::int64_t>; // By size: the count less its target.

class Springs {
public:
    // The tuning must outlive the springs, and may change. Offsets that are missing are 0.
    Springs(const Tuning& tuning, Offsets offsets)
        : tuning_(tuning), offsets_(std::move(offsets)), is_on_target_(is_exact_from(0)) {
        offsets_.resize(tuning.tilts.size());
    }

    [[nodiscard]] const Offsets& offsets() const { return offsets_; }
    [[nodiscard]] bool is_on_target() const { return is_on_target_; }
    [[nodiscard]] bool is_exact_from(std::size_t size) const {
        return std::ranges::all_of(std::span(offsets_).subspan(size), std::logical_not{});
    }
    [[nodiscard]] double pull(std::size_t size) const {
        return tuning_.stiffness[size] * static_cast<double>(offsets_[size]);
    }

    // The factor by which the change alters a graph's weight, e^-U. It is 0 for an exact size.
    [[nodiscard]] double odds(const SizeChange& change) const {
        const std::size_t largest = change.largest();
        if (largest > tuning_.largest_loose || (largest > 0 && change.by_size()[1] != 0)) {
            return 0;
        }
        double rise = 0;
        for (std::size_t size = 2; size <= largest; ++size) {
            const auto step = static_cast<double>(change.by_size()[size]);
            rise += step * (tuning_.tilts[size] + pull(size) + tuning_.stiffness[size] * step / 2);
        }
        return rise == 0 ? 1 : exponential(-rise);
    }

    void commit(const SizeChange& change) {
        for (std::size_t size = change.largest(); size > 0; --size) {
            offsets_[size] += change.by_size()[size];
        }
        is_on_target_ = is_exact_from(0);
    }

private:
    const Tuning& tuning_;
    Offsets offsets_;
    bool is_on_target_;
};

} // namespace cliquenet
