roadbook_library(rb_sentence rb_base)
