roadbook_library(rb_bind rb_page)
