target_sources(cliquenet_core PRIVATE
  adaptation.cpp
  arena.cpp
  chain_graph.cpp
  curveball.cpp
  draw.cpp
  edge_change.cpp
  informed_swap.cpp
  judge.cpp
  landing.cpp
  move.cpp
  plain_swaps.cpp
  proposer.cpp
  shift.cpp
  survey.cpp
  swap.cpp
  twist.cpp
)
