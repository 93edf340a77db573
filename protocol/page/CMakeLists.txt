roadbook_library(rb_page rb_sentence)
roadbook_parts(rb_page labelled)
roadbook_embed(rb_page snapshot_script script/naming.js script/sight.js script/busy.js
               script/snapshot.js)
