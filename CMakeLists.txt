cmake_minimum_required(VERSION 3.20)
project(bitsleft LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "The core needs vector extensions. Build it with clang-cl: -T ClangCL")
endif()

find_package(Threads REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
             ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_STRIP_TRAILING_WHITESPACE OUTPUT_VARIABLE nanobind_scripts)
# pip puts nanobind in a new folder for each build. With a copy in the build folder, and paths that
# are relative to the sources, ccache knows a file that any checkout or sdist has compiled before.
file(REMOVE_RECURSE "${CMAKE_BINARY_DIR}/nanobind")
file(COPY "${nanobind_scripts}/../" DESTINATION "${CMAKE_BINARY_DIR}/nanobind")
set(nanobind_DIR "${CMAKE_BINARY_DIR}/nanobind/cmake")
find_package(nanobind CONFIG REQUIRED)
if(UNIX AND CMAKE_CXX_COMPILER_LAUNCHER STREQUAL "ccache")
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${CMAKE_SOURCE_DIR}")
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  set(paths baseline avx2 avx512)
else()
  set(paths baseline)
endif()
set(BITSLEFT_PATHS all CACHE STRING "The vector paths to build: all, native, or a list")
set(BITSLEFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(BITSLEFT_TINY "The test build of cpp/search/tuning.hpp")

if(BITSLEFT_PATHS STREQUAL "native")
  try_run(count compiled "${CMAKE_BINARY_DIR}" "${CMAKE_SOURCE_DIR}/toolchain/path_count.cpp")
  math(EXPR widest "${count} - 1")
  list(GET paths ${widest} paths)
elseif(NOT BITSLEFT_PATHS STREQUAL "all")
  set(paths ${BITSLEFT_PATHS})
endif()

# cpp/common/processor.hpp checks for exactly these features.
set(flags_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
set(flags_avx512 ${flags_avx2} -mavx512f -mavx512bw -mavx512vl -mavx512dq -mprefer-vector-width=512)
# A fused multiply-add rounds differently, and every machine must give the same scores.
set(flags_all -O3 -ffp-contract=off -fno-trapping-math -Wall -Wextra -Wno-psabi)
if(BITSLEFT_SANITIZE)
  list(APPEND flags_all -O1 -g1 -UNDEBUG -fsanitize=${BITSLEFT_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${BITSLEFT_SANITIZE})
  set(keep_symbols NOSTRIP)
endif()
if(BITSLEFT_TINY)
  list(APPEND flags_all -O1 -UNDEBUG -DBITSLEFT_TINY)
endif()

# From Python 3.12 on, STABLE_ABI makes one build serve every later version.
nanobind_add_module(_cpu NB_STATIC STABLE_ABI cpp/bindings/cpu.cpp)
target_include_directories(_cpu PRIVATE cpp)
install(TARGETS _cpu LIBRARY DESTINATION bitsleft/core)

# Each vector path is a whole module of its own. Were they linked into one, the linker could pick
# the AVX-512 copy of an inline function for all of them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/*.cpp)
# The checker is a program by itself, which its bindings include.
list(FILTER sources EXCLUDE REGEX "/cpu\\.cpp$|/checker/checker\\.cpp$")
# The search is a third of the work, and begins first so that it does not end alone.
list(REVERSE sources)
foreach(path IN LISTS paths)
  set(flags ${flags_all} ${flags_${path}})
  if(MSVC)
    list(TRANSFORM flags PREPEND "/clang:")
  endif()
  nanobind_add_module(_${path} NB_STATIC STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${keep_symbols}
                      ${sources})
  target_include_directories(_${path} PRIVATE cpp)
  target_compile_definitions(_${path} PRIVATE BITSLEFT_MODULE=_${path})
  target_compile_options(_${path} PRIVATE ${flags})
  target_link_libraries(_${path} PRIVATE Threads::Threads)
  install(TARGETS _${path} LIBRARY DESTINATION bitsleft/core)
endforeach()
