target_sources(cliquenet_core PRIVATE
  configuration.cpp
  overlaps.cpp
  packing.cpp
)
