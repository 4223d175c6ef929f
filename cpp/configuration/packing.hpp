// Puts each corner on a vertex, so that the weights on every vertex sum to its degree.
#pragma once

#include "configuration/overlaps.hpp"

namespace cliquenet {

// Some corners of one vertex for some of another.
struct Trade {
    std::array<std::vector<Corner>, 2> sides;
    std::array<Vertex, 2> hosts{};
    std::int64_t surplus = 0; // The weight of the first side, less that of the second.
};

class Packing {
public:
    // From the heaviest corners down, each takes a random vertex by its room. With the given
    // chance, a vertex that one corner would fill goes first. Requires falling degrees.
    Packing(Vertices weights, Vertices degrees, double chance_to_fill, Random& random);

    // Trades corners until no vertex is too full. Returns false if that takes too long.
    bool even_out(Budget& budget, Random& random);

    [[nodiscard]] Vertex host(Corner corner) const { return corners_[corner].host; }

    // Another corner, whose distance in the order of their weights is spread over all scales.
    Corner random_peer(Corner corner, Random& random) const;

    // From these two corners, the lighter side takes in more of its vertex, until the surplus is as
    // wanted. Returns false if that fails.
    bool set_out(Trade& trade, std::array<Corner, 2> firsts, std::int64_t wanted) const;
    void make(const Trade& trade);

private:
    struct Place {
        Vertex host;
        Corner previous; // The corners of a vertex form a ring.
        Corner next;
    };

    void put(Corner corner, Vertex host);
    void lift(Corner corner);

    Vertices weights_;
    Buffer<Corner> by_weight_;
    std::vector<std::size_t> n_heavier_; // By weight.
    Buffer<Place> corners_;
    Buffer<Corner> first_on_; // By vertex, or no_vertex.
    Buffer<std::int32_t> room_;
};

} // namespace cliquenet
