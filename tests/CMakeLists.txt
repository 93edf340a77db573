# Each unit/NAME.c is a GLib test program that may use any of the project's libraries.
get_property(libraries GLOBAL PROPERTY ROADBOOK_LIBRARIES)
file(GLOB sources CONFIGURE_DEPENDS unit/*.c)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${libraries})
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(probe probe.c)
target_link_libraries(probe PRIVATE rb_browser)
