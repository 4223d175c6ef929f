// Joins cliques into pieces, by overlaps that save exactly the edges that the degrees do not have.
//
// A clique starts a piece, or overlaps an earlier one in two or more of its corners. A corner's
// weight is its degree in its piece, and a vertex will hold corners whose weights sum to its
// degree. For each t, that bounds Σ ⌊w / t⌋ and Σ w [w ≥ t] over the corners by the same sums over
// the degrees. The search keeps the corners within these bounds, and as far from them as it can.
#pragma once

#include <array>
#include <cmath>
#include <exception>
#include <utility>
#include <vector>

#include "cliques/census.hpp"
#include "core/random.hpp"

namespace cliquenet {

using Corner = std::uint32_t;

// Counts steps of work, so that where the search gives up does not depend on the machine.
class Budget {
public:
    struct Spent : std::exception {};

    explicit Budget(double n_steps) : left_(n_steps) {}

    void spend(std::size_t n_steps) {
        pacer_.advance(n_steps);
        left_ -= static_cast<double>(n_steps);
        if (left_ < 0) {
            throw Spent();
        }
    }

private:
    double left_;
    Pacer pacer_;
};

// The tries without a gain after which an attempt ends, with so many faults among the corners.
inline std::size_t patience(std::size_t n_corners, std::size_t n_faults) {
    return 256 * static_cast<std::size_t>(std::sqrt(n_corners)) + 16 * n_faults;
}

struct Pieces {
    Buffer<Vertex> weights; // By corner.
    Buffer<Corner> ends;    // Two for each edge.
};

class Overlaps {
public:
    // Requires falling degrees, of which the first is at least that of the largest clique.
    Overlaps(const CliqueCounts& counts, Vertices degrees, Budget& budget);

    // Offers each clique other overlaps, or only until they fit.
    void sweep(bool until_they_fit, Random& random);
    [[nodiscard]] bool fit() const { return debt_ == 0 && unshared_ == 0 && n_beyond_ == 0; }

    [[nodiscard]] Pieces pieces() const;

private:
    struct Overlap {
        Vertex size = 0; // Its first so many places are those of the parent, from `offset` on.
        std::uint32_t parent = 0;
        Vertex offset = 0;
    };
    struct Bound {
        double supply = 0;
        double use = 0;
    };

    [[nodiscard]] Vertex size_of(std::size_t clique) const {
        return first_[clique + 1] - first_[clique];
    }
    Overlap proposal(std::size_t clique, Random& random) const;
    void set(std::size_t clique, Overlap overlap);
    void pass_on(std::size_t clique, int sign);
    void count(Vertex weight, std::int64_t n_more);
    void load_changes();
    void load(Bound& bound, std::int64_t n_more);

    std::uint64_t n_lone_edges_;
    Buffer<Corner> first_{0}; // By clique: its first place.
    Buffer<Overlap> overlaps_;
    Buffer<Corner> source_; // By place: that of the parent which it shares, or no_vertex.
    Buffer<Vertex> weight_; // By place: with all that later cliques add to it.
    std::vector<std::array<Bound, 2>> bounds_; // By t.
    std::vector<Bound> singles_; // By degree, too low for two corners: it needs one of that weight.
    std::vector<std::pair<Vertex, std::int64_t>> changes_; // To the number of each weight.
    double strain_ = 0;
    std::int64_t n_beyond_ = 0; // The bounds that are passed.
    double debt_ = 0;           // The edges that are still to be saved.
    double unshared_ = 0;       // Those that the first sweep has not yet asked of any clique.
    Budget& budget_;
};

} // namespace cliquenet
