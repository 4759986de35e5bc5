# find_package(ulpscope) gives the program ulpscope::ulpscope, the C library ulpscope::library, and
# the function ulpscope_add_suite.
include("${CMAKE_CURRENT_LIST_DIR}/ulpscopeTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/UlpscopeSuite.cmake")
