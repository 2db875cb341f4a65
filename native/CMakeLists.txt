cmake_minimum_required(VERSION 3.22)
project(kindling LANGUAGES CXX)

option(KINDLING_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)

# Debian keeps each threading flavour of OpenBLAS in a folder of its own; Fedora names the OpenMP one openblaso.
find_library(OPENBLAS_LIBRARY NAMES openblaso openblas NAMES_PER_DIR PATH_SUFFIXES openblas-openmp REQUIRED)
find_path(CBLAS_INCLUDE openblas_config.h PATH_SUFFIXES openblas-openmp openblas REQUIRED)
find_path(LAPACKE_INCLUDE lapacke.h HINTS "${CBLAS_INCLUDE}" REQUIRED)
find_library(HIGHWAY_LIBRARY hwy REQUIRED)
find_library(HIGHWAY_SORT_LIBRARY hwy_contrib REQUIRED)
find_path(HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_package(OpenMP REQUIRED)

file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS
  system/*.cc storage/*.cc encoded/*.cc loops/*.cc kernels/*.cc linalg/*.cc nn/*.cc inspect/*.cc binding/*.cc)
add_library(kindling MODULE ${SOURCES})
include(cuda/cuda.cmake)

target_compile_features(kindling PRIVATE cxx_std_20)
target_include_directories(kindling PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(kindling SYSTEM PRIVATE "${CBLAS_INCLUDE}" "${LAPACKE_INCLUDE}" "${HIGHWAY_INCLUDE}")
target_link_libraries(kindling PRIVATE "${OPENBLAS_LIBRARY}" "${HIGHWAY_SORT_LIBRARY}" "${HIGHWAY_LIBRARY}")

foreach(codec IN ITEMS "isal;isa-l/igzip_lib.h" "zstd;zstd.h" "lz4;lz4.h" "blosc;blosc.h" "snappy;snappy-c.h"
    "aec;libaec.h")
  list(POP_FRONT codec name header)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  find_path(${name}_INCLUDE ${header} REQUIRED)
  target_include_directories(kindling SYSTEM PRIVATE "${${name}_INCLUDE}")
  target_link_libraries(kindling PRIVATE "${${name}_LIBRARY}")
endforeach()

# Debian leaves LAPACK's C interface out of OpenBLAS. Linked after it, that interface still reaches OpenBLAS's routines.
include(CheckLibraryExists)
check_library_exists("${OPENBLAS_LIBRARY}" LAPACKE_dgesdd_work "" OPENBLAS_HAS_LAPACKE)
if(NOT OPENBLAS_HAS_LAPACKE)
  find_library(LAPACKE_LIBRARY lapacke REQUIRED)
  target_link_libraries(kindling PRIVATE "${LAPACKE_LIBRARY}")
endif()

# Integers wrap. No multiply and add is fused unless the code asks, so plain arithmetic gives the same bits on
# every instruction set. Nobody reads errno or the floating-point flags, which lets loops with selects vectorise.
target_compile_options(kindling PRIVATE
  -Wall -Wextra -Wshadow -fwrapv -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-strict-aliasing
  $<$<BOOL:${KINDLING_WARNINGS_AS_ERRORS}>:-Werror>)

# Reading these takes a second for each file.
target_precompile_headers(kindling PRIVATE
  <algorithm> <array> <atomic> <bit> <cmath> <complex> <cstring> <functional> <map> <memory> <mutex> <numeric>
  <optional> <span> <string> <variant> <vector>)

# Only binding/ can see Node's headers. npm decides where they are.
function(find_npm_package variable name)
  execute_process(COMMAND node -p "path.dirname(require.resolve('${name}/package.json'))"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${folder}" PARENT_SCOPE)
endfunction()
find_npm_package(NODE_ADDON_API node-addon-api)
find_npm_package(NODE_API_HEADERS node-api-headers)
file(GLOB BINDING_SOURCES CONFIGURE_DEPENDS binding/*.cc)
set_source_files_properties(${BINDING_SOURCES} PROPERTIES COMPILE_OPTIONS
  "-isystem${NODE_ADDON_API};-isystem${NODE_API_HEADERS}/include")

set_target_properties(kindling PROPERTIES
  PREFIX ""
  SUFFIX ".node"
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

if(KINDLING_SANITIZE)
  include(sanitizers.cmake)
endif()

if(APPLE)
  target_link_libraries(kindling PRIVATE OpenMP::OpenMP_CXX)
  target_link_options(kindling PRIVATE -undefined dynamic_lookup)
else()
  # The flag alone, and not the compiler's own library, so that the runtime beside OpenBLAS is the one loaded.
  target_compile_options(kindling PRIVATE ${OpenMP_CXX_FLAGS})
  target_link_options(kindling PRIVATE ${OpenMP_CXX_FLAGS})
  # An OpenMP runtime that is unloaded under its idle threads crashes the process.
  target_link_options(kindling PRIVATE -Wl,-z,nodelete)
  # The older kind of search path also serves the libraries' own dependencies, and wins over LD_LIBRARY_PATH.
  target_link_options(kindling PRIVATE -Wl,--disable-new-dtags)
endif()

install(TARGETS kindling LIBRARY DESTINATION .)
install(CODE "set(ADDON \"$<TARGET_FILE:kindling>\")")
install(SCRIPT copy-libraries.cmake)
