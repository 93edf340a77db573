roadbook_library(rb_healing rb_memory rb_page rb_files)
