cmake_minimum_required(VERSION 3.20)
project(bitsleft LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "The core needs vector extensions. Build it with clang-cl: -T ClangCL")
endif()

find_package(Threads REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_STRIP_TRAILING_WHITESPACE OUTPUT_VARIABLE nanobind_ROOT)
find_package(nanobind CONFIG REQUIRED)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  set(all_paths baseline avx2 avx512)
else()
  set(all_paths baseline)
endif()
set(BITSLEFT_PATHS "${all_paths}" CACHE STRING "The vector paths to build")
set(BITSLEFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# cpp/bindings/cpu.cpp checks for exactly these features.
set(flags_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
set(flags_avx512 ${flags_avx2} -mavx512f -mavx512bw -mavx512vl -mavx512dq -mprefer-vector-width=512)
# A fused multiply-add rounds differently, and every machine must give the same scores.
set(flags_all -O3 -ffp-contract=off -fno-trapping-math -Wall -Wextra -Wno-psabi)
if(BITSLEFT_SANITIZE)
  list(APPEND flags_all -O1 -g1 -UNDEBUG -fsanitize=${BITSLEFT_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${BITSLEFT_SANITIZE})
  set(keep_symbols NOSTRIP)
endif()

nanobind_add_module(_cpu NB_STATIC cpp/bindings/cpu.cpp)
install(TARGETS _cpu LIBRARY DESTINATION bitsleft/core)

# Each vector path is a whole module of its own. Were they linked into one, the linker could pick
# the AVX-512 copy of an inline function for all of them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cpu\\.cpp$")
foreach(path IN LISTS BITSLEFT_PATHS)
  set(flags ${flags_all} ${flags_${path}})
  if(MSVC)
    list(TRANSFORM flags PREPEND "/clang:")
  endif()
  nanobind_add_module(_${path} NB_STATIC NOMINSIZE NB_SUPPRESS_WARNINGS ${keep_symbols} ${sources})
  target_include_directories(_${path} PRIVATE cpp)
  target_compile_definitions(_${path} PRIVATE BITSLEFT_MODULE=_${path})
  target_compile_options(_${path} PRIVATE ${flags})
  target_link_libraries(_${path} PRIVATE Threads::Threads)
  install(TARGETS _${path} LIBRARY DESTINATION bitsleft/core)
endforeach()
