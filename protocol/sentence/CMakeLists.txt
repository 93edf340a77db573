roadbook_library(rb_sentence rb_base)
roadbook_embed(rb_sentence phrasings_common languages/common.txt)
foreach(language english chinese)
  roadbook_embed(rb_sentence phrasings_${language} languages/${language}.txt
                 languages/${language}-words.txt)
endforeach()
