pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
add_subdirectory(vision)
roadbook_library(rb_heal rb_act rb_cure rb_vision PkgConfig::PNG)
roadbook_embed(rb_heal prompt_mark prompts/mark.txt)
