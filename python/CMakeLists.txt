# Builds what the Python package holds besides Python: its native module and the compiler. pip runs this.
cmake_minimum_required(VERSION 3.21)
project(xscream_python LANGUAGES C)

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include("${root}/cmake/xscream-config.cmake")
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
python_add_library(_native MODULE WITH_SOABI USE_SABI 3.11 ${sources})
target_compile_features(_native PRIVATE c_std_11)
target_link_libraries(_native PRIVATE xscream::runtime)

if(CMAKE_HOST_WIN32)
  set(jar "${root}/compiler/target/xscream-compiler.jar")
  add_custom_target(compiler ALL cmd /c mvn -q -B -Dmaven.test.skip package WORKING_DIRECTORY "${root}" VERBATIM)
else()
  set(jar "${root}/build/launcher/xscream-compiler.jar")
  add_custom_target(compiler ALL bash "${root}/bin/lib/build-compiler" VERBATIM)
endif()

install(TARGETS _native LIBRARY DESTINATION xscream)
install(FILES "${jar}" "${root}/compiler/src/startup/jvm.options" DESTINATION xscream/java)
