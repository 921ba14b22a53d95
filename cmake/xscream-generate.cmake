# xscream_generate(TARGET target SCHEMAS file... [NAME name] [MODE mode] [PARALLEL] [ROOTS name...]
#                  [CATALOGS file...] [DIRECT_FILES count] [OPTIONS word...])
#
# Adds a generated parser to a target of the current directory. See docs/build.md.
function(xscream_generate)
  cmake_parse_arguments(PARSE_ARGV 0 arg "PARALLEL" "TARGET;NAME;MODE;DIRECT_FILES" "SCHEMAS;ROOTS;CATALOGS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "xscream_generate does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT TARGET "${arg_TARGET}" OR NOT arg_SCHEMAS)
    message(FATAL_ERROR "xscream_generate needs TARGET, with a target that exists, and SCHEMAS")
  endif()
  if(NOT DEFINED arg_NAME)
    _xscream_default_name(arg_NAME ${arg_SCHEMAS})
  endif()
  if(NOT DEFINED arg_DIRECT_FILES)
    set(arg_DIRECT_FILES 2)
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/xscream/${arg_TARGET}/${arg_NAME}")
  set(stem "${folder}/${arg_NAME}")
  set(files "${stem}.h" "${stem}_tables.h" "${stem}_tables.c" "${stem}_direct.c")
  if(arg_DIRECT_FILES GREATER 1)
    foreach(number RANGE 2 ${arg_DIRECT_FILES})
      list(APPEND files "${stem}_direct_${number}.c")
    endforeach()
  endif()

  if("--cpp" IN_LIST arg_OPTIONS)
    list(APPEND files "${stem}.hpp" "${folder}/xscream.hpp")
  endif()

  _xscream_words(words)
  _xscream_find_compiler(launcher compiler_files)
  # Unchanged files keep their timestamps, so only a stamp can show that the command has run.
  add_custom_command(
    OUTPUT "${stem}.stamp"
    BYPRODUCTS ${files}
    COMMAND "${launcher}" ${words} --no-runtime -o "${folder}" --depfile "${stem}.d" --stamp "${stem}.stamp"
    DEPENDS ${compiler_files}
    DEPFILE "${stem}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Generating the parser ${arg_NAME}"
    VERBATIM)

  # A target of its own ends before Make looks at the timestamps of the generated files.
  set(generation ${arg_TARGET}_xscream_${arg_NAME})
  add_custom_target(${generation} DEPENDS "${stem}.stamp")
  add_dependencies(${arg_TARGET} ${generation})
  if(CMAKE_C_COMPILER_LOADED)
    target_sources(${arg_TARGET} PRIVATE ${files})
    target_compile_features(${arg_TARGET} PRIVATE c_std_11)
  else()
    add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/objects" "${folder}.objects")
    target_sources(${arg_TARGET} PRIVATE "$<TARGET_OBJECTS:${generation}_objects>")
  endif()
  target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  _xscream_link_runtime(${arg_TARGET})
endfunction()

# An installed library cannot refer to the runtime's target, so a static one holds the runtime's objects itself.
function(_xscream_link_runtime target)
  # The properties, unlike target_link_libraries, go with either of that command's signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES "$<BUILD_INTERFACE:xscream::linked_runtime>")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:xscream::linked_runtime>")
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    target_sources(${target} PRIVATE "$<TARGET_OBJECTS:xscream_runtime>")
    get_target_property(libraries xscream_runtime XSCREAM_SYSTEM_LIBRARIES)
    foreach(library IN LISTS libraries)
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<INSTALL_INTERFACE:${library}>")
    endforeach()
  endif()
endfunction()

# A name that the compiler accepts: no number, none of the runtime's, and none that would hide a system header.
function(_xscream_default_name result first_schema)
  get_filename_component(name "${first_schema}" NAME_WLE)
  string(REGEX REPLACE "[^A-Za-z0-9]+" "_" name "${name}")
  string(REGEX REPLACE "^_|_$" "" name "${name}")
  string(TOLOWER "${name}" folded)

  set(list "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../lib/system-headers.txt")
  if(NOT EXISTS "${list}")
    set(list "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../compiler/src/main/resources/xscream/cli/system-headers.txt")
  endif()
  file(READ "${list}" text)
  string(REGEX MATCHALL "[a-z0-9_]+" system_headers "${text}")

  if(name STREQUAL "")
    set(name schema)
  elseif(folded MATCHES "^([0-9]|xs$|xs_|xscream)")
    set(name "schema_${name}")
  elseif(folded IN_LIST system_headers OR folded MATCHES "intrin$")
    set(name "${name}_xsd")
  endif()
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

# The compiler's arguments for the caller's arg_ variables. Paths are absolute, so that those in the depfile are.
function(_xscream_words result)
  set(words --name "${arg_NAME}" --direct-files ${arg_DIRECT_FILES})
  foreach(schema IN LISTS arg_SCHEMAS)
    get_filename_component(schema "${schema}" ABSOLUTE)
    list(APPEND words "${schema}")
  endforeach()
  foreach(catalog IN LISTS arg_CATALOGS)
    get_filename_component(catalog "${catalog}" ABSOLUTE)
    list(APPEND words --catalog "${catalog}")
  endforeach()
  foreach(root IN LISTS arg_ROOTS)
    list(APPEND words --root "${root}")
  endforeach()
  if(DEFINED arg_MODE)
    list(APPEND words --mode "${arg_MODE}")
  endif()
  if(arg_PARALLEL)
    list(APPEND words --parallel)
  endif()
  set(previous "")
  foreach(word IN LISTS arg_OPTIONS)
    if(previous MATCHES "^--(names|profile|catalog)$")
      get_filename_component(word "${word}" ABSOLUTE)
    endif()
    list(APPEND words "${word}")
    set(previous "${word}")
  endforeach()
  set(${result} "${words}" PARENT_SCOPE)
endfunction()

# The launcher, and the files that make the compiler: the jar of a distribution, or the sources in a checkout.
function(_xscream_find_compiler launcher files)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  set(found "${root}/lib/xscream-compiler.jar")
  if(NOT EXISTS "${found}")
    file(GLOB_RECURSE found "${root}/compiler/src/main/*" "${root}/templates/*" "${root}/runtime-c/include/*")
  endif()
  set(${files} "${found}" PARENT_SCOPE)
  set(${launcher} "${root}/bin/xscream-compile" PARENT_SCOPE)
  if(CMAKE_HOST_WIN32)
    set(${launcher} "${root}/bin/xscream-compile.cmd" PARENT_SCOPE)
  endif()
endfunction()
