roadbook_library(rb_language rb_base)
roadbook_embed(rb_language phrasings_common languages/common.txt)
foreach(language english chinese)
  roadbook_embed(rb_language phrasings_${language} languages/${language}.txt
                 languages/${language}-words.txt languages/${language}-free.txt)
endforeach()
