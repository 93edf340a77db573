roadbook_library(rb_report rb_base)
