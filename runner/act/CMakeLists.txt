roadbook_library(rb_act rb_session)
