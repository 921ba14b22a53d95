# Builds the runtime for its unit tests. Users need none of this: they compile the generated directory with `cc`.
cmake_minimum_required(VERSION 3.18)
project(xscream_runtime LANGUAGES C)

option(XS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2 -g)
endif()
if(XS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# The rest of the runtime needs generated tables, so generated-tests covers it.
file(GLOB sources CONFIGURE_DEPENDS src/base/*.c src/value/*.c)
file(GLOB tests CONFIGURE_DEPENDS test/*_test.c)
file(GLOB source_folders LIST_DIRECTORIES true CONFIGURE_DEPENDS src/*)

enable_testing()

# The library xscream${suffix}, and each test linked against it. Further arguments are preprocessor definitions.
function(add_variant suffix)
  add_library(xscream${suffix} STATIC ${sources})
  target_include_directories(xscream${suffix} PUBLIC include ${source_folders})
  target_compile_definitions(xscream${suffix} PUBLIC ${ARGN})
  target_link_libraries(xscream${suffix} PUBLIC m)
  foreach(test IN LISTS tests)
    get_filename_component(name ${test} NAME_WE)
    add_executable(${name}${suffix} ${test})
    target_link_libraries(${name}${suffix} PRIVATE xscream${suffix})
    add_test(NAME ${name}${suffix} COMMAND ${name}${suffix})
  endforeach()
endfunction()

add_variant("")
add_variant(_portable XS_PORTABLE)
