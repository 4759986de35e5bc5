# Only the headers are needed, since the loader is opened at run time. Without them the target
# keeps its name and its built-in subjects, and says why it has no device.
find_path(ULPSCOPE_OPENCL_HEADERS CL/cl.h)
set(folder ${CMAKE_CURRENT_LIST_DIR})
if(ULPSCOPE_OPENCL_HEADERS)
  target_include_directories(ulpscope_core SYSTEM PRIVATE ${ULPSCOPE_OPENCL_HEADERS})
  set_property(SOURCE ${folder}/devices.c ${folder}/opencl_target.c
    APPEND PROPERTY COMPILE_DEFINITIONS ULPSCOPE_HAS_OPENCL)
else()
  message(STATUS "No OpenCL headers (opencl-c-headers): the opencl target will have no device")
  set_property(SOURCE ${folder}/kernel.c ${folder}/opencl_subject.c PROPERTY HEADER_FILE_ONLY ON)
endif()
