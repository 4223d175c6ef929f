// Where edges may move. An end of an edge only passes between vertices of one part: of one class,
// and of one component if those are kept. So the edges between each two classes keep their number.
//
// The vertices are renumbered by falling degree, as ChainGraph wants them.
#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "rewiring/chain_graph.hpp"

namespace cliquenet {

struct Kept {
    bool cliques = true;
    bool degrees = true;
    bool components = false;
    std::vector<Vertex> classes;   // By vertex. Empty if there is only one.
    std::vector<double> n_cliques; // By size, roughly.
    std::string only_move;         // For a test of one family of moves: the name of its first.
};

class Arena {
public:
    Arena(const Graph& graph, const Kept& kept);

    // In the new numbering, and in the order by which random_end() knows them.
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
    // Back in the original numbering.
    [[nodiscard]] Graph graph_of(Buffer<Edge> edges) const;

    // The same after shuffling the first n_shuffled labels, each within its part and, if asked, its
    // degree. A uniform draw has this symmetry, which moves alone would take long to show.
    [[nodiscard]] Graph relabelled_graph_of(const ChainGraph& graph, bool by_degree,
                                            std::uint64_t n_shuffled, Random& random) const;

    [[nodiscard]] bool are_in_one_part(Vertex u, Vertex v) const { return part(u) == part(v); }
    // In the part of v.
    [[nodiscard]] End n_ends_near(Vertex v) const { return size_of(first_end_, v); }
    [[nodiscard]] Vertex n_vertices_near(Vertex v) const { return size_of(first_vertex_, v); }
    // Each is uniform within the part of v.
    End random_end(Vertex v, Random& random) const { return draw(first_end_, ends_, v, random); }
    Vertex random_vertex(Vertex v, Random& random) const {
        return draw(first_vertex_, vertices_, v, random);
    }
    // Two vertices whose distance, in the order of their degrees, is spread over all scales.
    Edge random_peers(Random& random) const {
        const std::size_t n = vertices_.size();
        const std::size_t first = random.below(n);
        const std::size_t scale = std::size_t{2} << random.below(std::bit_width(n));
        return {vertices_[first], vertices_[(first + random.below(scale)) % n]};
    }

private:
    using Numbers = Buffer<std::uint32_t>;

    [[nodiscard]] bool is_whole() const { return first_end_.size() == 2; }
    [[nodiscard]] Vertex part(Vertex v) const { return is_whole() ? 0 : part_of_[v]; }
    [[nodiscard]] std::uint32_t size_of(const Numbers& first, Vertex v) const {
        return first[part(v) + 1] - first[part(v)];
    }
    std::uint32_t draw(const Numbers& first, const Numbers& items, Vertex v, Random& random) const {
        const auto place = static_cast<std::uint32_t>(random.below(size_of(first, v)));
        return is_whole() ? place : items[first[part(v)] + place];
    }

    Numbers original_;
    Buffer<Edge> edges_;
    Numbers part_of_;
    Numbers vertices_; // By part, and increasing within each.
    Numbers ends_;
    Numbers first_vertex_;
    Numbers first_end_;
};

} // namespace cliquenet
