# A static library of every C file in the current folder but main.c, linked to the other arguments.
function(roadbook_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY ROADBOOK_LIBRARIES ${name})
endfunction()

# Adds the C files of these subfolders to a library.
function(roadbook_parts name)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${name} PRIVATE ${sources})
endfunction()

# A program that only the launcher starts, from the current folder's main.c.
function(roadbook_child name)
  add_executable(${name} main.c)
  target_link_libraries(${name} PRIVATE ${ARGN})
  install(TARGETS ${name} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/roadbook)
endfunction()

# Builds the given files, joined, into `target` as `const char symbol[]` (NUL-terminated) and
# `const size_t symbol_size`.
function(roadbook_embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DINPUTS=${ARGN}" -DOUTPUT=${output} -P ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
