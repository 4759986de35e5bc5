file(GLOB suite_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.yaml)
ulpscope_embed(ulpscope_core built_in_suites ${suite_files})

file(GLOB bound_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${CMAKE_CURRENT_LIST_DIR}/bounds/*.yaml)
ulpscope_embed(ulpscope_core bound_tables ${bound_files})
