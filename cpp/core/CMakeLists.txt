target_sources(cliquenet_core PRIVATE
  buffer.cpp
  checkpoint.cpp
  graph.cpp
  mutable_graph.cpp
  parallel.cpp
  ranked_graph.cpp
  simplify.cpp
)
