# loops.c is compiled once for each instruction set; host_judge.c picks among them at run time.
set(loops ${CMAKE_CURRENT_LIST_DIR}/loops.c)
get_target_property(core_sources ulpscope_core SOURCES)
list(REMOVE_ITEM core_sources ${loops})
set_target_properties(ulpscope_core PROPERTIES SOURCES "${core_sources}")

function(ulpscope_host_judge name)
  add_library(judge_${name} OBJECT ${loops})
  target_include_directories(judge_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(judge_${name} PRIVATE HOST_JUDGE=host_judge_${name} HOST_JUDGE_NAME="${name}")
  target_compile_options(judge_${name} PRIVATE -fno-trapping-math ${ARGN}
    $<$<NOT:$<BOOL:${ULPSCOPE_SANITIZE}>>:-O3>)
  target_sources(ulpscope_core PRIVATE $<TARGET_OBJECTS:judge_${name}>)
endfunction()

ulpscope_host_judge(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  ulpscope_host_judge(avx2 -mavx2 -mfma -mbmi2)
  ulpscope_host_judge(avx512 -mavx2 -mfma -mbmi2 -mavx512vl -mavx512bw -mavx512dq)
endif()
