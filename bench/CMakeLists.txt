# Each NAME.c is a program, bench-NAME, that may use any of the project's libraries.
get_property(libraries GLOBAL PROPERTY ROADBOOK_LIBRARIES)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench-${name} ${source})
  target_link_libraries(bench-${name} PRIVATE ${libraries})
endforeach()
