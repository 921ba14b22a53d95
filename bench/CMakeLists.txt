# bench/run generates the parsers, and then builds this.
cmake_minimum_required(VERSION 3.18)
project(xscream_bench LANGUAGES C CXX)

set(GENERATED "" CACHE PATH "Holds the runtime and each generated parser, in a folder of its name")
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
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Generated code gets what users are told to give it, and no more: no -march, and no link-time optimization.
add_compile_options(-O2 "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")

file(GLOB folders LIST_DIRECTORIES true CONFIGURE_DEPENDS ${GENERATED}/*)
file(GLOB sources CONFIGURE_DEPENDS ${GENERATED}/*/*.c)
add_library(parsers STATIC ${sources})
target_include_directories(parsers PUBLIC ${folders} ${CMAKE_BINARY_DIR}/include)
target_link_libraries(parsers PUBLIC m Threads::Threads)

# parsers.h includes the header of each parser.
list(FILTER folders EXCLUDE REGEX "/runtime$")
list(TRANSFORM folders REPLACE "^.*/([^/]+)$" "#include \"\\1.h\"\n")
list(JOIN folders "" includes)
file(CONFIGURE OUTPUT include/parsers.h CONTENT "${includes}")

add_executable(throughput src/throughput.cpp src/reference.cpp src/structs.cpp
                          src/xscream.cpp src/expat.cpp src/libxml2.cpp src/pugixml.cpp)
target_link_libraries(throughput PRIVATE parsers benchmark::benchmark EXPAT::EXPAT LibXml2::LibXml2 pugixml::pugixml)

add_executable(keys src/keys.cpp)
target_link_libraries(keys PRIVATE parsers benchmark::benchmark)
