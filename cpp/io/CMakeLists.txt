target_sources(cliquenet_core PRIVATE
  gml_reader.cpp
  label_index.cpp
  numbered_reader.cpp
  row_splitter.cpp
  table_reader.cpp
  row_writer.cpp
)
