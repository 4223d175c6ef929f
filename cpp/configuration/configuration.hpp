// A graph with exactly the given maximal cliques and degrees. docs/model.md describes the method.
//
// Cliques are joined into pieces, whose corners are packed onto the vertices. A corner clashes if
// it would make a loop, a repeat or a triangle that no piece has, and is then traded away. With no
// clash left, the maximal cliques are those of the pieces.
#pragma once

#include <variant>

#include "cliques/census.hpp"
#include "core/random.hpp"

namespace cliquenet {

enum class Stage : std::uint8_t { overlaps, packing, clashes };

// Or, after so many steps of work, the stage that its best attempt reached. Requires an edge, a
// degree for the largest clique, and fewer than 2³¹ edges and corners.
std::variant<Graph, Stage> configuration(const CliqueCounts& counts, Vertices degrees,
                                         double n_steps, Random& random);

} // namespace cliquenet
