# Sets xscream_VERSION from the runtime's header.
function(_xscream_read_version)
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../runtime-c/include/xscream.h" line REGEX "^#define XS_VERSION ")
  string(REGEX MATCH "[0-9]+" number "${line}")
  math(EXPR major "${number} / 1000000")
  math(EXPR minor "${number} / 1000 % 1000")
  math(EXPR patch "${number} % 1000")
  set(xscream_VERSION ${major}.${minor}.${patch} PARENT_SCOPE)
endfunction()

_xscream_read_version()
