# Compiles a parser for a directory that knows only C++, since xscream_generate, as a function, cannot enable C there.
enable_language(C)
add_library(${generation}_objects OBJECT ${files})
set_source_files_properties(${files} PROPERTIES GENERATED ON)
set_target_properties(${generation}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(${generation}_objects PRIVATE c_std_11)
target_compile_definitions(${generation}_objects PRIVATE "$<TARGET_PROPERTY:${arg_TARGET},COMPILE_DEFINITIONS>")
target_link_libraries(${generation}_objects PRIVATE xscream::runtime)
add_dependencies(${generation}_objects ${generation})
