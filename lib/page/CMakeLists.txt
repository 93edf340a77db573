file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
roadbook_library(rb_page rb_language)
target_sources(rb_page PRIVATE ${sources})
roadbook_embed(rb_page snapshot_script snapshot/script/naming.js snapshot/script/sight.js
               snapshot/script/looks.js snapshot/script/marks.js snapshot/script/busy.js snapshot/script/snapshot.js)
roadbook_embed(rb_page page_hints model/hints.txt)
