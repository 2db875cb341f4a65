# The CUDA back end. It needs nothing of NVIDIA's to build: kernels are compiled as they are used, from text in the addon.
file(GLOB CUDA_SOURCES CONFIGURE_DEPENDS cuda/*.cc)
# This code only describes work, and compiles much faster so.
set_source_files_properties(${CUDA_SOURCES} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
if(NOT KINDLING_SANITIZE)
  # The precompiled headers do not suit that option.
  set_source_files_properties(${CUDA_SOURCES} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()

file(GLOB DEVICE_SOURCES CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  cuda/device/*.h kernels/*.cc kernels/*.h)
list(REMOVE_ITEM DEVICE_SOURCES kernels/family.h kernels/reduction-inl.h)
list(APPEND DEVICE_SOURCES storage/dtype.h nn/optimizer_loops.cc nn/optimizer_loops.h nn/pooling_loops.h)

set(EMBEDDED "${CMAKE_CURRENT_BINARY_DIR}/device_sources.cc")
add_custom_command(OUTPUT "${EMBEDDED}"
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${DEVICE_SOURCES}" "-DOUTPUT=${EMBEDDED}" -P cuda/embed.cmake
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${DEVICE_SOURCES} cuda/embed.cmake
  VERBATIM)

target_sources(kindling PRIVATE ${CUDA_SOURCES} "${EMBEDDED}")
target_link_libraries(kindling PRIVATE ${CMAKE_DL_LIBS})
