# The library heavy_peers: Xerces-C, HDF5, xmlrpc-c, and the code that gSOAP and CodeSynthesis XSD generate
# for two workloads.
find_package(XercesC REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GSOAP REQUIRED IMPORTED_TARGET gsoap)
pkg_check_modules(HDF5 REQUIRED IMPORTED_TARGET hdf5)
find_library(HDF5_HL hdf5_hl HINTS ${HDF5_LIBRARY_DIRS} REQUIRED)
find_library(XMLRPC xmlrpc REQUIRED)
find_library(XMLRPC_UTIL xmlrpc_util REQUIRED)

set(schemas ${PROJECT_SOURCE_DIR}/../schemas/workloads/orders.xsd ${PROJECT_SOURCE_DIR}/../schemas/workloads/mesh.xsd)
set(typemap ${PROJECT_SOURCE_DIR}/src/peers/gsoap.typemap)
set(gsoap ${GSOAP_PREFIX}/share/gsoap)

add_custom_command(
  OUTPUT soapC.c soapH.h
  COMMAND wsdl2h -c -g -t ${typemap} -o gsoap.h ${schemas} 2> gsoap.log
  COMMAND soapcpp2 -0 -c -CL -x -I${gsoap}/import:${gsoap} gsoap.h 2>> gsoap.log
  DEPENDS ${schemas} ${typemap})

add_custom_command(
  OUTPUT orders.cxx mesh.cxx
  COMMAND xsdcxx cxx-tree --std c++11 --generate-serialization --namespace-map urn:xscream:orders=cxx
          --namespace-map urn:xscream:mesh=cxx ${schemas}
  DEPENDS ${schemas})

set(bindings soapC.c ${gsoap}/custom/struct_tm_date.c orders.cxx mesh.cxx)
set_source_files_properties(${bindings} PROPERTIES COMPILE_OPTIONS -w)
add_library(heavy_peers OBJECT src/peers/xerces.cpp src/peers/gsoap.cpp src/peers/xsdcxx.cpp src/peers/hdf5.cpp
                               src/peers/xmlrpc_c.cpp ${bindings})
# CodeSynthesis XSD 4.0 predates C++20.
set_source_files_properties(src/peers/xsdcxx.cpp orders.cxx mesh.cxx PROPERTIES COMPILE_FLAGS -std=gnu++17)
target_include_directories(heavy_peers SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_include_directories(heavy_peers PRIVATE src)
target_link_libraries(heavy_peers PUBLIC XercesC::XercesC PkgConfig::GSOAP PkgConfig::HDF5 ${HDF5_HL}
                                         ${XMLRPC} ${XMLRPC_UTIL})
