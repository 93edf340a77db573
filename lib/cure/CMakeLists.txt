roadbook_library(rb_cure rb_check)
