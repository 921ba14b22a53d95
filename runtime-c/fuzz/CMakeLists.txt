# The fuzz targets. bin/fuzz generates their parsers into the build folder first, and builds this with clang.
cmake_minimum_required(VERSION 3.18)
project(xscream_fuzz LANGUAGES C)

set(driver ${PROJECT_SOURCE_DIR}/../../generated-tests/driver)
set(parsers ${PROJECT_BINARY_DIR}/parsers)
file(GLOB folders LIST_DIRECTORIES true CONFIGURE_DEPENDS ../src/*)
file(GLOB runtime CONFIGURE_DEPENDS ../src/*/*.c)
list(FILTER runtime EXCLUDE REGEX "/xs_thread\\.c$")
file(GLOB direct_parsers CONFIGURE_DEPENDS ${parsers}/direct_*.c)
file(GLOB table_parsers CONFIGURE_DEPENDS ${parsers}/tables_*.c)
set(harness sample.c ${parsers}/subjects.c ${driver}/allocator.c ${driver}/threads.c ${driver}/transcript.c)

include_directories(. ../include ${folders} ${driver} ${parsers})
# -Os inlines little, so that libFuzzer has one counter for each branch of the source, and not thousands more to scan.
add_compile_options(-Os -gline-tables-only -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
link_libraries(m)

add_library(portable SHARED portable.c ${harness} ${runtime} ${table_parsers})
target_compile_definitions(portable PRIVATE XS_PORTABLE WITHOUT_DIRECT_CODE)
target_compile_options(portable PRIVATE -fvisibility=hidden)

# Only the product guides the fuzzer.
add_library(runtime OBJECT ${runtime})
add_library(parsers OBJECT ${direct_parsers} ${table_parsers})
target_compile_options(runtime PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(parsers PRIVATE -fsanitize=fuzzer-no-link)
add_library(harness OBJECT ${harness})

foreach(target IN ITEMS text push binary split)
  add_executable(${target} ${target}.c)
  target_link_libraries(${target} PRIVATE harness runtime parsers)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(image image.c ${driver}/threads.c)
target_link_libraries(image PRIVATE runtime)
target_link_options(image PRIVATE -fsanitize=fuzzer)

add_executable(xpath xpath.c ${parsers}/xpath_tables.c ${driver}/threads.c)
target_link_libraries(xpath PRIVATE runtime)
target_link_options(xpath PRIVATE -fsanitize=fuzzer)

target_sources(text PRIVATE expat.c)
target_link_libraries(text PRIVATE portable expat)
target_sources(binary PRIVATE ${driver}/rewrite.c)
target_link_libraries(binary PRIVATE portable)
