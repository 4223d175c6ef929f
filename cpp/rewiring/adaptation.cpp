#include "rewiring/adaptation.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/reals.hpp"

namespace cliquenet {
namespace {

constexpr std::uint64_t n_updates = 1024; // Of the tilts, in one warm-up.
constexpr std::size_t n_depths = 256;     // Deeper edges share the last chance of the sieve.

double least_width(std::size_t largest_loose) {
    const double n_loose = std::max(1.0, static_cast<double>(largest_loose) - 1);
    const double affordable =
        power(Settings::steps_per_visit, 1 / n_loose) / std::sqrt(2 * std::numbers::pi);
    return std::clamp(affordable, Settings::least_width, Settings::ample_width);
}

// The most triangles of an edge among the shallowest few.
std::uint32_t weak_depth(const State& state) {
    std::vector<std::size_t> n_edges(n_depths);
    paced_for(state.graph.n_ends() / 2, [&](std::size_t edge) {
        ++n_edges[std::min<std::size_t>(state.triangles[static_cast<End>(2 * edge)], n_depths - 1)];
    });
    double rest = Settings::weak_share * state.graph.n_ends() / 2;
    std::uint32_t depth = 0;
    while ((rest -= static_cast<double>(n_edges[depth])) > 0) {
        ++depth;
    }
    return depth;
}

class Adaptation {
public:
    Adaptation(Chain& chain, std::uint64_t n_steps) : chain_(chain), n_steps_(n_steps) {}

    std::vector<std::uint64_t> run() {
        tuning_.weak = weak_depth(chain_.state);
        chain_.run([&](Verdict verdict) { return observe(verdict); });
        for (std::size_t size = 2; n_late_updates_ > 0 && size < n_sizes_; ++size) {
            tuning_.tilts[size] = late_tilts_[size] / n_late_updates_;
        }
        const bool comes_back = n_returns_ >= Settings::least_returns;
        tuning_.share_on_target = comes_back ? 2 * n_visits_ / static_cast<double>(n_steps_) : 0;
        return comes_back ? n_mended_ : n_regrown_;
    }

private:
    [[nodiscard]] bool is_late() const { return 2 * n_done_ > n_steps_; }

    bool observe(Verdict verdict) {
        if (verdict != Verdict::not_tried && !chain_.move.is_twist) {
            note_move(verdict);
        }
        if (verdict == Verdict::accepted) {
            note_offsets();
        }
        n_visits_ += is_late() && springs_.is_on_target();
        if (++n_done_ % steps_per_update_ == 0) {
            set_tilts();
            set_work_limit();
            // The rest is set early, so that the tilts have time to follow.
            const bool is_early = 16 * n_done_ >= n_steps_ && 3 * n_done_ <= n_steps_;
            if (is_early && std::has_single_bit(n_done_ / steps_per_update_)) {
                set_springs();
                set_sieve();
            }
        }
        return n_done_ < n_steps_;
    }

    void note_move(Verdict verdict) {
        const std::size_t depth = std::min<std::size_t>(chain_.move.depth, n_depths - 1);
        ++n_tried_[depth];
        const SizeChange* change = chain_.judge.change();
        if (change == nullptr || change->largest() >= n_sizes_) {
            return;
        }
        n_accepted_[depth] += verdict == Verdict::accepted;
        for (std::size_t size = change->largest(); size > 1; --size) {
            n_changes_[size] += change->by_size()[size] != 0;
            total_change_[size] += static_cast<double>(std::abs(change->by_size()[size]));
        }
    }

    void note_offsets() {
        for (std::size_t size = 2; size < n_sizes_; ++size) {
            const std::int64_t offset = springs_.offsets()[size];
            n_mended_[size] += std::exchange(last_offsets_[size], offset) < 0 && offset >= 0;
            if (offset != 0) {
                n_regrown_[size] += std::exchange(last_sides_[size], offset) < 0 && offset > 0;
            }
        }
        const bool was_on_target = std::exchange(is_on_target_, springs_.is_on_target());
        n_returns_ += is_late() && is_on_target_ && !was_on_target;
    }

    void set_tilts() {
        const double share = static_cast<double>(steps_per_update_) / static_cast<double>(n_steps_);
        const double gain = std::min(1.0, Settings::relaxations * share);
        for (std::size_t size = 2; size < n_sizes_; ++size) {
            double& tilt = tuning_.tilts[size];
            tilt += gain * springs_.pull(size);
            if (springs_.offsets()[size] == 0) {
                const double own = tuning_.stiffness[size];
                tilt -= gain * Settings::pull_on_target * own * std::clamp(tilt, -1.0, 1.0);
            }
            late_tilts_[size] += is_late() ? tilt : 0;
        }
        n_late_updates_ += is_late();
    }

    void set_work_limit() {
        const std::uint64_t work = chain_.judge.work_done();
        const auto spent = static_cast<double>(work - std::exchange(earlier_work_, work));
        const double affordable = Settings::mean_work * static_cast<double>(steps_per_update_);
        const double factor = std::clamp((1 + affordable) / (1 + spent), 0.5, 1.1);
        tuning_.usual_work =
            std::clamp(tuning_.usual_work * factor, Settings::least_work, Settings::max_work);
    }

    void set_springs() {
        const std::vector<double>& n_cliques = chain_.state.kept.n_cliques;
        for (std::size_t size = 2; size < n_sizes_; ++size) {
            const double count = size < n_cliques.size() ? n_cliques[size] : 0;
            const double usual_step = total_change_[size] / std::max(1.0, n_changes_[size]);
            const double width = std::min(Settings::steps_per_width * usual_step,
                                          count / Settings::widths_per_count);
            const double least =
                std::clamp(std::sqrt(count) / 2, least_width(n_sizes_ - 1), Settings::ample_width);
            tuning_.stiffness[size] = 1 / (width * width + least * least);
        }
    }

    // Each depth is judged together with all that are deeper, for the sake of their numbers.
    void set_sieve() {
        const auto success_from = [&](std::ptrdiff_t depth) {
            return std::accumulate(n_accepted_.begin() + depth, n_accepted_.end(), 1.0) /
                   std::accumulate(n_tried_.begin() + depth, n_tried_.end(), 1.0);
        };
        const double hopeless = Settings::hopeless_share * success_from(1);
        std::vector<double>& sieve = tuning_.sieve;
        // Shallower edges are those of the loose cliques themselves.
        sieve.assign(std::max<std::size_t>(1, tuning_.largest_loose - 1), 1);
        while (sieve.size() < n_depths) {
            const double chance = success_from(std::ssize(sieve)) / hopeless;
            sieve.push_back(std::clamp(chance, Settings::least_chance, sieve.back()));
        }
        chain_.proposer.deal();
    }

    using Numbers = std::vector<double>;

    Chain& chain_;
    Tuning& tuning_ = chain_.state.tuning;
    const Springs& springs_ = chain_.state.springs;
    std::size_t n_sizes_ = tuning_.tilts.size();
    std::uint64_t n_steps_;
    std::uint64_t steps_per_update_ = std::max<std::uint64_t>(16, n_steps_ / n_updates);
    std::uint64_t n_done_ = 0;
    std::uint64_t earlier_work_ = chain_.judge.work_done();

    Numbers n_changes_ = Numbers(n_sizes_);    // By size, of the moves that were counted...
    Numbers total_change_ = Numbers(n_sizes_); // ...and by how much.
    Numbers n_tried_ = Numbers(n_depths);
    Numbers n_accepted_ = Numbers(n_depths);
    Offsets last_offsets_ = Offsets(n_sizes_);
    Offsets last_sides_ = last_offsets_; // The last that were not 0.
    std::vector<std::uint64_t> n_regrown_ = std::vector<std::uint64_t>(n_sizes_);
    std::vector<std::uint64_t> n_mended_ = n_regrown_;
    bool is_on_target_ = springs_.is_on_target();

    // Over the second half.
    Numbers late_tilts_ = Numbers(n_sizes_);
    double n_late_updates_ = 0;
    double n_visits_ = 0;
    std::uint64_t n_returns_ = 0;
};

} // namespace

Tuning untuned(std::size_t largest_loose) {
    const std::size_t n = largest_loose + 1;
    return {largest_loose, std::vector(n, power(least_width(largest_loose), -2)),
            std::vector(n, 0.0)};
}

std::vector<std::uint64_t> adapt(Chain& chain, std::uint64_t n_steps) {
    return Adaptation(chain, n_steps).run();
}

} // namespace cliquenet
