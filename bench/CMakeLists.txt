# bench/run generates the parsers, and then builds this.
cmake_minimum_required(VERSION 3.18)
project(xscream_bench LANGUAGES C CXX)

set(GENERATED "" CACHE PATH "Holds the runtime and each generated parser, in a folder of its name")
set(PARSERS "" CACHE STRING "The names of the generated parsers to link")
option(COMPLETE "Also build the portable path and the peers of bindings.cmake" ON)
if(NOT EXISTS ${GENERATED}/runtime)
  message(FATAL_ERROR "There are no generated parsers. Use bench/run.")
endif()

find_package(benchmark REQUIRED)
find_package(EXPAT REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(workloads orders payments track mesh doubles articles blobs)
list(TRANSFORM workloads APPEND _objects OUTPUT_VARIABLE typed_parsers)

# Generated code gets what users are told to give it, and no more: no -march, and no link-time optimization.
add_compile_options(-O2 "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")
include_directories(${GENERATED}/runtime)
link_libraries(m Threads::Threads)

# A library of the runtime, the named parsers, and find_schema, which knows them by name.
function(add_parsers target)
  file(GLOB sources CONFIGURE_DEPENDS ${GENERATED}/runtime/*.c)
  list(FILTER sources EXCLUDE REGEX "/xs_(arrow|image|xpath)\\.c$") # no case needs them
  foreach(name ${ARGN})
    file(GLOB own CONFIGURE_DEPENDS ${GENERATED}/${name}/*.c)
    list(APPEND sources ${own})
    string(APPEND tests "  extern const xs_schema ${name}_schema;\n"
                        "  if (!strcmp(name, \"${name}\")) return &${name}_schema;\n")
  endforeach()
  configure_file(src/find_schema.c.in ${target}_find.c)
  add_library(${target} STATIC ${sources} ${target}_find.c src/walk.c)
endfunction()

add_parsers(parsers ${PARSERS})

add_library(generated OBJECT src/generated.cpp src/structs.cpp)
list(TRANSFORM typed_parsers PREPEND ${GENERATED}/ OUTPUT_VARIABLE typed_folders)
target_include_directories(generated PRIVATE ${typed_folders})
target_compile_options(generated PRIVATE -fPIC -fvisibility=hidden)

add_library(harness OBJECT src/measure.cpp src/meter.cpp src/check.cpp src/tree_check.cpp src/reference.cpp
                           src/peers/scan.cpp src/peers/expat.cpp src/peers/libxml2.cpp src/peers/pugixml.cpp
                           src/peers/pugixml_structs.cpp)
target_include_directories(harness PUBLIC src)
target_link_libraries(harness PUBLIC benchmark::benchmark EXPAT::EXPAT LibXml2::LibXml2 pugixml::pugixml)

set(examples ${PROJECT_SOURCE_DIR}/../examples)
add_library(tasks OBJECT src/tasks/forms.cpp src/tasks/doubles.cpp src/tasks/graph.cpp src/tasks/trip.cpp
                         src/tasks/records.cpp src/tasks/codecs.cpp ${examples}/xmlrpc/values.c)
target_include_directories(tasks PRIVATE src ${GENERATED}/doubles_objects ${GENERATED}/rpc ${GENERATED}/soap
                                         ${examples}/xmlrpc ${examples}/soap)
# One unit spares the compiler the same headers five times.
set_target_properties(tasks PROPERTIES UNITY_BUILD ON)

add_executable(measure src/drivers.cpp)
target_link_libraries(measure PRIVATE harness tasks generated parsers)

# The two programs that are timed as whole processes.
file(GLOB checker_sources CONFIGURE_DEPENDS ${GENERATED}/checker/*.c)
add_executable(checker ${checker_sources})
target_link_libraries(checker PRIVATE parsers)
add_executable(pugixml-program src/peers/pugixml_program.cpp)
target_link_libraries(pugixml-program PRIVATE pugixml::pugixml)

if(COMPLETE)
  add_parsers(portable_parsers ${typed_parsers})
  target_compile_options(portable_parsers PRIVATE -DXS_PORTABLE -fPIC -fvisibility=hidden)
  add_library(portable SHARED src/portable.cpp)
  target_link_libraries(portable PRIVATE generated portable_parsers)
  target_compile_definitions(measure PRIVATE BENCH_PORTABLE)

  include(bindings.cmake)
  target_link_libraries(measure PRIVATE portable heavy_peers)
endif()
