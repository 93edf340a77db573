roadbook_library(rb_explore rb_healing rb_topics rb_runner_files)
roadbook_embed(rb_explore explore_terms terms.txt)
