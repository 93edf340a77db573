pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
roadbook_library(rb_advice rb_explore rb_healing rb_prose PkgConfig::PNG)
roadbook_embed(rb_advice prompt_move prompts/move.txt)
roadbook_embed(rb_advice prompt_mark prompts/mark.txt)
