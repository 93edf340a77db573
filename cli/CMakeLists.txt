file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(roadbook ${sources})
target_link_libraries(roadbook PRIVATE rb_launcher)
install(TARGETS roadbook)
