roadbook_library(rb_topics rb_page m)
roadbook_embed(rb_topics topic_vocabulary vocabulary.txt)
roadbook_embed(rb_topics topic_weights weights.txt)

if(ROADBOOK_TESTS)
  add_executable(field-topics training/field_topics.c)
  target_link_libraries(field-topics PRIVATE rb_topics)
endif()
