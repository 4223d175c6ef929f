// The exact diameter, by bounds that spare most searches.
//
// Two vertices are no further apart than the sum of their depths below any centre. So once a long
// path is known, only vertices deeper than half its length can end a longer one. A few single
// searches find a long path and a good centre; the deep vertices that remain are searched 256 at a
// time, deepest first. A ring, where all vertices are alike, still costs O(N E).
#pragma once

#include "measure/folding.hpp"

namespace cliquenet {

std::size_t diameter(const FoldedComponent& component, unsigned n_threads);

} // namespace cliquenet
