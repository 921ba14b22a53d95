# Defines the target xscream::runtime and the function xscream_generate. See docs/build.md.
if(TARGET xscream::runtime)
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "xscream needs CMake 3.21 or later")
endif()
cmake_policy(VERSION 3.21)

enable_language(C)
find_package(Threads REQUIRED)

# The runtime is built from source, with the project's own compiler and flags.
function(_xscream_add_runtime root)
  file(GLOB files "${root}/runtime-c/include/*.h" "${root}/runtime-c/src/*/*.[ch]")
  list(FILTER files EXCLUDE REGEX "/checker/[^/]*$")
  list(TRANSFORM files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)

  add_library(xscream_runtime STATIC EXCLUDE_FROM_ALL ${files})
  add_library(xscream::runtime ALIAS xscream_runtime)
  set_target_properties(xscream_runtime PROPERTIES OUTPUT_NAME xscream POSITION_INDEPENDENT_CODE ON)
  target_compile_features(xscream_runtime PRIVATE c_std_11)
  target_include_directories(xscream_runtime PUBLIC ${folders})

  # Each layer is compiled as one file, which is several times as quick. xs_posix.h must precede the system's headers.
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME layer)
    set_source_files_properties("${file}" PROPERTIES UNITY_GROUP ${layer})
  endforeach()
  set_target_properties(xscream_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                                                   UNITY_BUILD_CODE_BEFORE_INCLUDE "#include \"xs_posix.h\"")

  target_compile_definitions(xscream_runtime PRIVATE $<$<PLATFORM_ID:Darwin>:XS_ICONV>)
  set(libraries $<$<BOOL:${UNIX}>:m> $<$<PLATFORM_ID:Darwin>:iconv>)
  target_link_libraries(xscream_runtime PUBLIC Threads::Threads ${libraries})
  list(APPEND libraries ${CMAKE_THREAD_LIBS_INIT})
  set_target_properties(xscream_runtime PROPERTIES XSCREAM_SYSTEM_LIBRARIES "${libraries}")

  # export() lets a target link to an imported one that is in no export set.
  add_library(xscream::linked_runtime INTERFACE IMPORTED GLOBAL)
  target_link_libraries(xscream::linked_runtime INTERFACE xscream_runtime)
endfunction()

get_filename_component(_xscream_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
_xscream_add_runtime("${_xscream_root}")
unset(_xscream_root)

include("${CMAKE_CURRENT_LIST_DIR}/xscream-generate.cmake")
