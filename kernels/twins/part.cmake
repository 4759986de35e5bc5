# test_gpu_twins has a kernel of its own. Its target is made later, with the other tests.
function(ulpscope_add_twin_test_kernel)
  if(TARGET test_gpu_twins)
    target_sources(test_gpu_twins PRIVATE ${PROJECT_SOURCE_DIR}/tests/twins/device_estimates.cu)
  endif()
endfunction()

if(ULPSCOPE_HAS_CUDA)
  cmake_language(DEFER CALL ulpscope_add_twin_test_kernel)
endif()
