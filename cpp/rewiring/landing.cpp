#include "rewiring/landing.hpp"

#include <cmath>
#include <utility>

namespace cliquenet {
namespace {

constexpr std::uint64_t steps_per_look = 16; // A look costs as much as a step.

class Landing {
public:
    Landing(Chain& chain, std::uint64_t patience) : chain_(chain), deadline_(chain.work_done() + patience) {
        for (std::size_t size = 2; size < widths_.size(); ++size) {
            widths_[size] = 1 / std::sqrt(own_stiffness(size));
        }
    }

    bool run() {
        chain_.proposer.deal(Settings::emphasis_to_land);
        for (; tuning_.largest_loose > 1; tuning_.largest_loose = lowest_ - 1) {
            begin_stage();
            chain_.run([&](Verdict) { return ++n_steps_ % steps_per_look != 0 || look(); });
            if (!springs_.is_exact_from(lowest_)) {
                return false;
            }
        }
        return true;
    }

private:
    double& own_stiffness(std::size_t size) {
        return tuning_.stiffness[size * (widths_.size() + 1)];
    }

    void begin_stage() {
        const std::size_t top = tuning_.largest_loose;
        lowest_ = top <= Settings::largest_landed_together ? 2 : top;
        n_steps_on_target_ = 0;
        constexpr double tight = 1 / (Settings::least_width * Settings::least_width);
        for (std::size_t size = lowest_; size <= top; ++size) {
            own_stiffness(size) = std::max(own_stiffness(size), tight);
        }
    }

    [[nodiscard]] bool is_on_target() const {
        const auto next_offset = static_cast<double>(springs_.offsets()[lowest_ - 1]);
        return springs_.is_exact_from(lowest_) &&
               std::abs(next_offset) <= std::max(1.0, Settings::nearness * widths_[lowest_ - 1]);
    }

    // The tilts go on following the offsets. Returns whether the stage goes on.
    bool look() {
        constexpr double gain = steps_per_look / Settings::steps_to_tilt;
        for (std::size_t size = 2; size <= tuning_.largest_loose; ++size) {
            const double pull = own_stiffness(size) * static_cast<double>(springs_.offsets()[size]);
            const double first = first_tilts_[size];
            tuning_.tilts[size] = std::clamp(tuning_.tilts[size] + gain * pull,
                                             first - Settings::most_tilt, first + Settings::most_tilt);
        }
        n_steps_on_target_ += is_on_target() ? steps_per_look : 0;
        return n_steps_on_target_ < Settings::steps_on_target && chain_.work_done() < deadline_;
    }

    Chain& chain_;
    Tuning& tuning_ = chain_.state.tuning;
    const Springs& springs_ = chain_.state.springs;
    // Of each spring while roaming, if the other sizes stand still.
    std::vector<double> widths_ = std::vector<double>(tuning_.tilts.size());
    std::vector<double> first_tilts_ = tuning_.tilts;
    std::uint64_t deadline_; // In work.
    std::size_t lowest_ = 2; // The sizes from here up are being landed.
    std::uint64_t n_steps_ = 0;
    std::uint64_t n_steps_on_target_ = 0;
};

} // namespace

bool land(Chain& chain, std::uint64_t patience) { return Landing(chain, patience).run(); }

} // namespace cliquenet
