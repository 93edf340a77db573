roadbook_library(rb_check rb_bind)
