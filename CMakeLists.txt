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

add_library(cliquenet_core STATIC)
foreach(folder core io cliques measure growth decimation rewiring configuration groups lookalike)
  add_subdirectory(cpp/${folder})
endforeach()
target_include_directories(cliquenet_core PUBLIC cpp)
# Most sources are short, and would spend their time on these.
target_precompile_headers(cliquenet_core PRIVATE
  <algorithm> <atomic> <cmath> <functional> <map> <mutex> <optional> <span> <string> <vector>
)
target_link_libraries(cliquenet_core PUBLIC Threads::Threads)
if(MSVC)
  target_compile_options(cliquenet_core PUBLIC /utf-8 /bigobj /fp:precise /permissive-)
  # The kernels negate unsigned words on purpose.
  target_compile_options(cliquenet_core PUBLIC /wd4146)
else()
  # Fused multiply-adds would make a seed's network depend on the CPU.
  target_compile_options(cliquenet_core PUBLIC -Wall -Wextra -Wshadow -ffp-contract=off)
  set(light_optimisation -O1)
endif()
if(MINGW)
  target_link_options(cliquenet_core PUBLIC -static)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # There, GCC spills vectors to a stack that it does not align for them.
    target_compile_options(cliquenet_core PUBLIC -Wa,-mbig-obj,-muse-unaligned-vector-move)
  endif()
endif()
if(CLIQUENET_WERROR)
  target_compile_options(cliquenet_core PUBLIC $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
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
    cpp/bindings/decimation.cpp
    cpp/bindings/gil.cpp
    cpp/bindings/graph.cpp
    cpp/bindings/groups.cpp
    cpp/bindings/growth.cpp
    cpp/bindings/lookalike.cpp
    cpp/bindings/measure.cpp
    cpp/bindings/module.cpp
    cpp/bindings/reading.cpp
    cpp/bindings/rewiring.cpp
    cpp/bindings/test_hooks.cpp
    cpp/bindings/writing.cpp
  )
  target_link_libraries(_core PRIVATE cliquenet_core)
  # pybind11 is most of the build time. So its headers are compiled once, and the bindings, which
  # hold no kernel, are optimised lightly.
  target_compile_options(_core PRIVATE ${light_optimisation})
  set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

  set(networkx_source ${PROJECT_SOURCE_DIR}/python/cliquenet/network/interop/_networkx.pyx)
  add_custom_command(
    OUTPUT _networkx.cpp
    COMMAND Python::Interpreter -m cython --cplus ${networkx_source} --output-file _networkx.cpp
    DEPENDS ${networkx_source}
    VERBATIM
  )
  python_add_library(_networkx MODULE WITH_SOABI ${CMAKE_CURRENT_BINARY_DIR}/_networkx.cpp)
  target_compile_options(_networkx PRIVATE ${light_optimisation}) # Its time is in Python's dicts.

  install(TARGETS _core DESTINATION cliquenet)
  install(TARGETS _networkx DESTINATION cliquenet/network/interop)
else()
  add_executable(cliquenet_bench bench/kernels.cpp)
  target_include_directories(cliquenet_bench PRIVATE tests/cpp)
  target_link_libraries(cliquenet_bench PRIVATE cliquenet_core)

  add_executable(cliquenet_tests
    tests/cpp/cliques_tests.cpp
    tests/cpp/core_tests.cpp
    tests/cpp/decimation_tests.cpp
    tests/cpp/groups_tests.cpp
    tests/cpp/growth_tests.cpp
    tests/cpp/main.cpp
    tests/cpp/measure_tests.cpp
    tests/cpp/platform_tests.cpp
    tests/cpp/reading_tests.cpp
    tests/cpp/rewiring_tests.cpp
    tests/cpp/writing_tests.cpp
  )
  target_link_libraries(cliquenet_tests PRIVATE cliquenet_core)
endif()
