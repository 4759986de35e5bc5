# The judges for newer x86 processors call a second copy of the ball arithmetic.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_library(fused_balls OBJECT ${CMAKE_CURRENT_LIST_DIR}/host_balls.c)
  target_include_directories(fused_balls PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(fused_balls PRIVATE -mfma -fno-trapping-math)
  target_sources(ulpscope_core PRIVATE $<TARGET_OBJECTS:fused_balls>)
endif()

# test_gpu_twins has a kernel of its own. Its target is made later, with the other tests.
function(ulpscope_add_twin_test_kernel)
  if(TARGET test_gpu_twins)
    target_sources(test_gpu_twins PRIVATE ${PROJECT_SOURCE_DIR}/tests/twins/device_estimates.cu)
  endif()
endfunction()

if(ULPSCOPE_HAS_CUDA)
  cmake_language(DEFER CALL ulpscope_add_twin_test_kernel)
endif()
