# What `cmake --install`, CPack and pip install. Suites, bounds and headers for subjects are
# compiled in, so the program and the library each stand alone.
if(SKBUILD)
  install(TARGETS ulpscope_library DESTINATION ulpscope)
  install(TARGETS ulpscope DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ulpscope)

install(TARGETS ulpscope ulpscope_library EXPORT ulpscope INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/ulpscope.h TYPE INCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT ulpscope NAMESPACE ulpscope:: FILE ulpscopeTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(ulpscopeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/ulpscopeConfig.cmake cmake/UlpscopeSuite.cmake
  ${PROJECT_BINARY_DIR}/ulpscopeConfigVersion.cmake DESTINATION ${package_folder})

# Paths lead from the file itself, so that an unpacked archive works wherever it lies.
file(RELATIVE_PATH include_from_pkgconfig
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ulpscope.pc.in ulpscope.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ulpscope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(OUTPUT ulpscope.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:ulpscope> -DVERSION=${PROJECT_VERSION}
    -P ${CMAKE_CURRENT_LIST_DIR}/Manual.cmake
  DEPENDS ulpscope cmake/Manual.cmake cmake/ulpscope.1.in
  VERBATIM)
add_custom_target(manual ALL DEPENDS ulpscope.1)
install(FILES ${PROJECT_BINARY_DIR}/ulpscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "the ulpscope authors")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_PACKAGE_DESCRIPTION "Sweeps the inputs of CUDA, OpenCL and CPU math functions, and reports
ULP error, special values and regressions. It holds the program, and the
C library with its header.")
set(CPACK_PACKAGE_FILE_NAME ulpscope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Subjects on cpu are compiled when they are run.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, g++, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libsleef3, ocl-icd-libopencl1")
include(CPack)
