# A later version serves for an earlier one with the same major number; before 1.0, with the same minor number too.
include("${CMAKE_CURRENT_LIST_DIR}/xscream-version.cmake")
set(PACKAGE_VERSION ${xscream_VERSION})

string(REGEX MATCH "^(0\\.)?[0-9]+" series "${PACKAGE_VERSION}")
if(PACKAGE_FIND_VERSION VERSION_GREATER_EQUAL series AND PACKAGE_FIND_VERSION VERSION_LESS_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
