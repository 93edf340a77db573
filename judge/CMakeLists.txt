roadbook_library(rb_judge rb_files rb_browser)
roadbook_child(roadbook-judge rb_judge)
