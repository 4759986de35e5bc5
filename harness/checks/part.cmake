file(GLOB example_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/suites/pitfalls/*)
ulpscope_embed(ulpscope_core example_files ${example_files})
