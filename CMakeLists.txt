# For FetchContent and add_subdirectory, and to install the runtime as a library. See docs/build.md.
cmake_minimum_required(VERSION 3.21)
include(cmake/xscream-version.cmake)
project(xscream VERSION ${xscream_VERSION} LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/xscream-config.cmake)

if(PROJECT_IS_TOP_LEVEL)
  include(GNUInstallDirs)
  set_target_properties(xscream_runtime PROPERTIES EXCLUDE_FROM_ALL OFF)

  # Generated code includes the private headers too.
  get_target_property(headers xscream_runtime SOURCES)
  list(FILTER headers INCLUDE REGEX "\\.h$")
  install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/xscream)
  install(TARGETS xscream_runtime)

  # The file names its folders relative to itself, so that an installation can move.
  file(RELATIVE_PATH includes_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR}/xscream)
  if(APPLE)
    set(iconv_flag " -liconv")
  endif()
  configure_file(cmake/xscream.pc.in xscream.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/xscream.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
