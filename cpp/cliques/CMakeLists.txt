target_sources(cliquenet_core PRIVATE
  census.cpp
  chordal.cpp
  clique_table.cpp
  communities.cpp
  directed_cliques.cpp
  k_cliques.cpp
  listing.cpp
  local.cpp
  maximum.cpp
  memo.cpp
  natural.cpp
  neighbourhood.cpp
  per_vertex.cpp
  sized_search.cpp
  tallies.cpp
  triangle_communities.cpp
)
