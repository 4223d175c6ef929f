#include "configuration/overlaps.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <ranges>

#include "core/reals.hpp"

namespace cliquenet {
namespace {

constexpr int most_tries = 6; // For one clique in one sweep, while there is a debt.
constexpr double wall = 64;   // The strain of each unit past a bound.

// It rises as the eighth power of the share in use, and past the bound in a steep line.
double strain_of(double use, double supply) {
    double power = std::clamp(use / supply, 0.0, 1.0);
    for (int i = 0; i < 3; ++i) {
        power *= power;
    }
    return supply * power + wall * std::max(0.0, use - supply);
}

double saved_by(Vertex overlap) { return static_cast<double>(n_pairs(overlap)); }

} // namespace

Overlaps::Overlaps(const CliqueCounts& counts, Vertices degrees, Budget& budget)
    : n_lone_edges_(counts.contains(2) ? counts.at(2) : 0),
      bounds_(degrees.front() + std::size_t{1}), budget_(budget) {
    singles_.resize(2 * (counts.upper_bound(1)->first - 1), {1, 0});
    for (auto next = degrees.begin(); next != degrees.end() && *next > 0;) {
        const auto same = std::ranges::equal_range(next, degrees.end(), *next, std::greater());
        const auto n = static_cast<double>(same.size());
        for (Vertex t = 1; t <= *next; ++t) {
            bounds_[t][0].supply += n * (*next - *next % t);
            bounds_[t][1].supply += n * *next;
        }
        if (*next < singles_.size()) {
            singles_[*next] = {n, 2 * n}; // Each such corner takes one off.
            ++n_beyond_;
        }
        next = same.end();
    }
    unshared_ = -bounds_[1][0].supply / 2;
    for (const auto& [size, n_cliques] : std::views::reverse(counts)) {
        const auto n = static_cast<Vertex>(size);
        unshared_ += static_cast<double>(n_cliques) * saved_by(n);
        count(n - 1, static_cast<std::int64_t>(n * n_cliques));
        paced_for(n > 2 ? n_cliques : 0, [&](std::size_t) {
            first_.push_back(first_.back() + n);
            weight_.insert(weight_.end(), n, n - 1);
        });
    }
    load_changes();
    overlaps_ = filled(first_.size() - 1, Overlap());
    source_ = filled(weight_.size(), no_vertex);
}

void Overlaps::sweep(bool until_they_fit, Random& random) {
    budget_.spend(16 * (overlaps_.size() + bounds_.size()));
    double most_saved = 0;
    paced_for(overlaps_.size(),
              [&](std::size_t i) { most_saved += i > 0 ? saved_by(size_of(i) - 1) : 0; });
    // Of an edge of debt, in strain. Large cliques may run one up, and the small ones pay it off.
    double price = unshared_ > 0 ? 16 : 16 * random.real_below(1);
    const double rise = 1 + 16 / std::min(static_cast<double>(overlaps_.size()), 1000.0);
    const bool is_first = unshared_ > 0;
    for (std::size_t i = 1; i < overlaps_.size() && !(until_they_fit && fit()); ++i) {
        const double most = saved_by(size_of(i) - 1);
        const double share = std::round(unshared_ * most / most_saved);
        most_saved -= most;
        unshared_ -= share;
        debt_ += share;
        for (int tries = is_first && debt_ == 0 ? most_tries : 0; tries < most_tries; ++tries) {
            const Overlap old = overlaps_[i];
            const double owed = price * std::abs(debt_);
            strain_ = 0;
            set(i, proposal(i, random));
            if (const double gain = owed - strain_ - price * std::abs(debt_);
                gain < 0 && random.real_below(1) >= exponential(gain)) {
                set(i, old);
            }
            if (debt_ == 0 || (is_first && overlaps_[i].size > 0)) {
                break;
            }
        }
        if (!is_first) {
            price = std::min(debt_ == 0 ? price / rise : price * rise, 1e6);
        }
    }
}

// Parents are near on all scales, which keeps most of the work in the cache.
Overlaps::Overlap Overlaps::proposal(std::size_t clique, Random& random) const {
    Overlap next = overlaps_[clique];
    const Vertex most = size_of(clique) - 1;
    const double wanted = std::max(0.0, saved_by(next.size) + debt_);
    const double paying = 0.5 + std::sqrt(0.25 + 2 * wanted) + random.real_below(1);
    const std::array sizes{static_cast<Vertex>(std::min<double>(paying, most)), most,
                           static_cast<Vertex>(random.below(most + 1)),
                           std::clamp<Vertex>(next.size + random.below(3), 1, most + 1) - 1};
    if (next.size == 0 || random.below(2) == 0) {
        const std::size_t scale = std::size_t{2} << random.below(std::bit_width(clique));
        next.parent =
            static_cast<std::uint32_t>(clique - 1 - random.below(std::min(scale, clique)));
    }
    next.offset = static_cast<Vertex>(random.below(size_of(next.parent)));
    next.size = sizes[std::abs(debt_) > 0 && random.below(2) == 0 ? 0 : random.below(sizes.size())];
    next.size *= next.size > 1;
    return next;
}

void Overlaps::set(std::size_t clique, Overlap overlap) {
    pass_on(clique, -1);
    debt_ += saved_by(overlaps_[clique].size) - saved_by(overlap.size);
    overlaps_[clique] = overlap;
    pass_on(clique, 1);
    load_changes();
}

// Makes or unmakes the clique's overlap. Later cliques that hang from it go along.
void Overlaps::pass_on(std::size_t clique, int sign) {
    const auto [size, parent, offset] = overlaps_[clique];
    for (Vertex i = 0; i < size; ++i) {
        const Corner place = first_[clique] + i;
        const Vertex added = static_cast<Vertex>(sign) * (weight_[place] - (size - 1));
        Corner corner = first_[parent] + (offset + i) % size_of(parent);
        source_[place] = sign > 0 ? corner : no_vertex;
        count(weight_[place], -sign);
        for (; source_[corner] != no_vertex; corner = source_[corner]) {
            weight_[corner] += added;
            budget_.spend(1);
        }
        count(weight_[corner], -1);
        count(weight_[corner] += added, 1);
    }
}

void Overlaps::count(Vertex weight, std::int64_t n_more) {
    const auto same =
        std::ranges::find_if(changes_, [&](const auto& change) { return change.first == weight; });
    (same == changes_.end() ? changes_.emplace_back(weight, 0) : *same).second += n_more;
    budget_.spend(4 + changes_.size());
}

void Overlaps::load_changes() {
    const auto top = static_cast<Vertex>(bounds_.size() - 1);
    Vertex last = 0;
    std::erase_if(changes_, [](const auto& change) { return change.second == 0; });
    for (const auto& [weight, n_more] : changes_) {
        if (weight > top && n_more > 0) {
            strain_ = std::numeric_limits<double>::infinity();
        }
        last = std::max(last, std::min(weight, top));
        if (weight < singles_.size()) {
            load(singles_[weight], -n_more);
        }
    }
    for (Vertex t = 2; t <= last; ++t) {
        std::array<std::int64_t, 2> sums{};
        for (const auto& [weight, n_more] : changes_) {
            sums[0] += n_more * (weight - weight % t);
            sums[1] += weight >= t ? n_more * weight : 0;
        }
        load(bounds_[t][0], sums[0]);
        load(bounds_[t][1], sums[1]);
    }
    budget_.spend(last * (4 + changes_.size()));
    changes_.clear();
}

void Overlaps::load(Bound& bound, std::int64_t n_more) {
    if (const auto change = static_cast<double>(n_more); n_more != 0) {
        strain_ += strain_of(bound.use + change, bound.supply) - strain_of(bound.use, bound.supply);
        n_beyond_ -= bound.use > bound.supply;
        bound.use += change;
        n_beyond_ += bound.use > bound.supply;
    }
}

Pieces Overlaps::pieces() const {
    Pieces made;
    made.ends.reserve(static_cast<std::size_t>(bounds_[1][0].supply));
    Buffer<Corner> corner_at(weight_.size());
    const auto add = [&](Vertex weight, Vertices earlier) {
        const auto corner = static_cast<Corner>(made.weights.size());
        made.weights.push_back(weight);
        for (const Corner other : earlier) {
            made.ends.insert(made.ends.end(), {other, corner});
        }
        return corner;
    };
    paced_for(overlaps_.size(), [&](std::size_t clique) {
        for (Corner place = first_[clique]; place < first_[clique + 1]; ++place) {
            const Vertices earlier(&corner_at[first_[clique]], place - first_[clique]);
            corner_at[place] = source_[place] == no_vertex ? add(weight_[place], earlier)
                                                           : corner_at[source_[place]];
        }
    });
    paced_for(n_lone_edges_, [&](std::size_t) { add(1, std::array{add(1, {})}); });
    return made;
}

} // namespace cliquenet
