target_sources(cliquenet_core PRIVATE
  clusters.cpp
  components.cpp
  cores.cpp
  degree_order.cpp
  diameter.cpp
  distances.cpp
  folding.cpp
  four_cliques.cpp
  four_cycles.cpp
  mean_path.cpp
  mixing.cpp
  motifs.cpp
  movement.cpp
  orbits.cpp
  subgraphs.cpp
  triangles.cpp
)
