# ulpscope_add_suite(NAME SUITE [BASELINE PATH] [ARGS ARGUMENT...])
#
# Adds a CTest test for each case of a suite, named "NAME: CASE" and labelled NAME. SUITE is a file
# or a built-in suite, and paths are relative to the present source folder. ARGS go to
# `ulpscope run`, and may hold generator expressions. The cases are listed when CTest starts, so an
# edited suite needs no new configure step.
#
# The program is the target ulpscope::ulpscope, which find_package(ulpscope) makes, or else
# ULPSCOPE_EXECUTABLE.
function(ulpscope_add_suite name suite)
  cmake_parse_arguments(PARSE_ARGV 2 given "" BASELINE ARGS)
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ulpscope_add_suite does not take ${given_UNPARSED_ARGUMENTS}")
  endif()
  if(TARGET ulpscope::ulpscope)
    set(program $<TARGET_FILE:ulpscope::ulpscope>)
  else()
    find_program(ULPSCOPE_EXECUTABLE ulpscope REQUIRED)
    set(program ${ULPSCOPE_EXECUTABLE})
  endif()

  set(words --suite ${suite} ${given_ARGS})
  if(given_BASELINE)
    list(APPEND words --baseline ${given_BASELINE})
  endif()
  set(arguments "")
  foreach(word IN LISTS words)
    string(APPEND arguments " [==[${word}]==]")
  endforeach()

  # With as many shards as cases, shard i is case i. If the cases cannot be listed, the one test that
  # is added fails with the cause.
  string(CONFIGURE [===[
set(folder [==[@CMAKE_CURRENT_SOURCE_DIR@]==])
set(out [==[@CMAKE_CURRENT_BINARY_DIR@/ulpscope/@name@]==])
execute_process(COMMAND [==[@program@]==] list cases @arguments@
  WORKING_DIRECTORY "${folder}" OUTPUT_VARIABLE titles RESULT_VARIABLE status ERROR_QUIET)
if(NOT status EQUAL 0)
  set(titles "the suite")
endif()
string(REGEX REPLACE "[][;\\]" "_" titles "${titles}")
string(REGEX MATCHALL "[^\n]+" titles "${titles}")
list(LENGTH titles count)
set(index 0)
foreach(title IN LISTS titles)
  set(test "@name@: ${title}")
  if(DEFINED "seen ${test}")
    string(APPEND test " #${index}")
  endif()
  set("seen ${test}" TRUE)
  add_test("${test}" [==[@program@]==] run @arguments@
    --shard ${index}/${count} --out "${out}/shard-${index}-of-${count}")
  set_tests_properties("${test}" PROPERTIES WORKING_DIRECTORY "${folder}" LABELS [==[@name@]==])
  math(EXPR index "${index} + 1")
endforeach()
]===] script @ONLY)

  set(stem ${CMAKE_CURRENT_BINARY_DIR}/ulpscope/${name})
  get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(several_configurations)
    file(GENERATE OUTPUT ${stem}-$<LOWER_CASE:$<CONFIG>>.cmake CONTENT "${script}")
    file(WRITE ${stem}.cmake "string(TOLOWER \"\${CTEST_CONFIGURATION_TYPE}\" type)\n"
      "include(\"${stem}-\${type}.cmake\")\n")
  else()
    file(GENERATE OUTPUT ${stem}.cmake CONTENT "${script}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${stem}.cmake)
endfunction()
