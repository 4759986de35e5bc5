# The shared library holds all of the core, and exports only include/ulpscope.h. It is never
# unloaded, since its OpenMP workers outlive a run.
file(GLOB api_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_library(ulpscope_library SHARED ${api_sources})
target_include_directories(ulpscope_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(ulpscope_library PRIVATE ulpscope_core)
target_link_options(ulpscope_library PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map LINKER:-z,nodelete)
set_target_properties(ulpscope_library PROPERTIES
  OUTPUT_NAME ulpscope
  EXPORT_NAME library
  LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
# A wheel cannot hold links, so there the library has one name.
if(NOT SKBUILD)
  set_target_properties(ulpscope_library PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endif()
