find_library(STEMMER stemmer REQUIRED)
roadbook_library(rb_memory rb_base ${STEMMER})
roadbook_embed(rb_memory vocabulary_text vocabulary.txt)
