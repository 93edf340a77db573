roadbook_library(rb_advice rb_explore rb_memory rb_prose)
roadbook_embed(rb_advice prompt_move prompts/move.txt)
