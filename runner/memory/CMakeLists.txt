find_library(STEMMER stemmer REQUIRED)
roadbook_library(rb_memory rb_check rb_protocol ${STEMMER})
roadbook_embed(rb_memory vocabulary_text vocabulary.txt)
