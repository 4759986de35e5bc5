file(GLOB cli_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_executable(ulpscope ${cli_sources})
target_link_libraries(ulpscope PRIVATE ulpscope_core)
