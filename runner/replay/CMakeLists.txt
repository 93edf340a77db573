roadbook_library(rb_replay rb_explore rb_audit)
