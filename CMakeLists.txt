cmake_minimum_required(VERSION 3.22...4.1)
project(cliquenet LANGUAGES CXX)

option(CLIQUENET_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CLIQUENET_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)

add_library(cliquenet_core STATIC
  cpp/core/checkpoint.cpp
  cpp/core/graph.cpp
  cpp/core/mutable_graph.cpp
  cpp/core/parallel.cpp
  cpp/core/ranked_graph.cpp
  cpp/cliques/census.cpp
  cpp/cliques/listing.cpp
  cpp/cliques/local.cpp
  cpp/measure/assortativity.cpp
  cpp/measure/components.cpp
  cpp/measure/diameter.cpp
  cpp/measure/folding.cpp
  cpp/measure/mean_path.cpp
  cpp/measure/triangles.cpp
  cpp/generate/decimation.cpp
  cpp/generate/growth.cpp
  cpp/generate/merge_judge.cpp
  cpp/generate/overlap_sampler.cpp
  cpp/generate/plan.cpp
  cpp/generate/rewiring.cpp
  cpp/generate/surrogate.cpp
  cpp/generate/swap_judge.cpp
  cpp/io/integer_table.cpp
)
target_include_directories(cliquenet_core PUBLIC cpp)
target_link_libraries(cliquenet_core PUBLIC Threads::Threads)
# Fused multiply-adds would make a seed's network depend on the CPU.
target_compile_options(cliquenet_core PUBLIC -Wall -Wextra -Wshadow -ffp-contract=off)
if(CLIQUENET_WERROR)
  target_compile_options(cliquenet_core PUBLIC -Werror)
endif()
if(CLIQUENET_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(cliquenet_core PUBLIC ${sanitizers} -O1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(cliquenet_core PUBLIC ${sanitizers})
endif()

if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)

  pybind11_add_module(_core NO_EXTRAS
    cpp/bindings/cliques.cpp
    cpp/bindings/generate.cpp
    cpp/bindings/graph.cpp
    cpp/bindings/io.cpp
    cpp/bindings/measure.cpp
    cpp/bindings/module.cpp
  )
  target_link_libraries(_core PRIVATE cliquenet_core)
  # The pybind11 headers are most of the build time, so they are compiled once.
  set_target_properties(_core PROPERTIES UNITY_BUILD ON)

  set(networkx_source ${PROJECT_SOURCE_DIR}/python/cliquenet/_networkx.pyx)
  add_custom_command(
    OUTPUT _networkx.cpp
    COMMAND Python::Interpreter -m cython --cplus ${networkx_source} --output-file _networkx.cpp
    DEPENDS ${networkx_source}
    VERBATIM
  )
  python_add_library(_networkx MODULE WITH_SOABI ${CMAKE_CURRENT_BINARY_DIR}/_networkx.cpp)

  install(TARGETS _core _networkx DESTINATION cliquenet)
else()
  add_executable(cliquenet_bench bench/kernels.cpp)
  target_include_directories(cliquenet_bench PRIVATE tests/cpp)
  target_link_libraries(cliquenet_bench PRIVATE cliquenet_core)

  add_executable(cliquenet_tests tests/cpp/core_tests.cpp)
  target_link_libraries(cliquenet_tests PRIVATE cliquenet_core)
endif()
