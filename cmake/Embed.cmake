# ulpscope_embed(TARGET NAME FILE...) compiles files into a target as `const Embedded NAME[]`; see
# reference/embedded.h. Paths are relative to the project's root.
function(ulpscope_embed target name)
  set(text "#include \"reference/embedded.h\"\n")
  set(rows "")
  set(paths "")
  foreach(path IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${name}_${path}" symbol)
    string(APPEND text "__asm__(\".pushsection .rodata\\n${symbol}: .incbin \\\"${PROJECT_SOURCE_DIR}/${path}\\\"\\n.byte 0\\n.popsection\");\n"
      "extern const char ${symbol}[] __attribute__((visibility(\"hidden\")));\n")
    string(APPEND rows "  {\"${path}\", ${symbol}},\n")
    list(APPEND paths ${PROJECT_SOURCE_DIR}/${path})
  endforeach()
  set(source ${PROJECT_BINARY_DIR}/embedded/${name}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "${text}const Embedded ${name}[] = {\n${rows}  {0, 0}};\n" @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE ${source})
endfunction()
