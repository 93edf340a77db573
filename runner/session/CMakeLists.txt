roadbook_library(rb_session rb_memory rb_browser rb_llm m)
