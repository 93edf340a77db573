# cpack runs this on the staged files. A .deb names its libraries; the tarball gets copies of them,
# since their names differ from one distribution to the next.
cmake_policy(VERSION 3.18)
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

set(stage ${CPACK_TEMPORARY_INSTALL_DIRECTORY})
set(bundled ${stage}/${CPACK_ROADBOOK_BUNDLED})
get_filename_component(children ${bundled} DIRECTORY)
file(GLOB programs ${stage}/*/roadbook ${children}/roadbook-*)
list(FILTER programs EXCLUDE REGEX "/(libexec|share)/roadbook$")

# These stay the system's: the C runtime, and what the system's libcurl loads into the same process.
file(GET_RUNTIME_DEPENDENCIES
     EXECUTABLES ${programs}
     RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|stdc\\+\\+|gcc_s|ssl|crypto|gnutls|z|zstd)\\.so")

file(MAKE_DIRECTORY ${bundled}/licences)
foreach(library ${libraries})
  get_filename_component(name ${library} NAME)
  get_filename_component(real ${library} REALPATH)
  configure_file(${real} ${bundled}/${name} COPYONLY)
  get_filename_component(file ${real} NAME)
  list(APPEND patterns */${file})
endforeach()

execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE owners RESULT_VARIABLE failed)
if(failed)
  message(WARNING "dpkg does not know every library in the tarball, so some licences are missing")
endif()
string(REGEX MATCHALL "[^\n]+" owners "${owners}")
list(TRANSFORM owners REPLACE ":.*" "")
foreach(package ${owners})
  # Slim images keep this one file of each package's documents.
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${bundled}/licences/${package} COPYONLY)
  endif()
endforeach()
