roadbook_library(rb_report rb_base)
roadbook_embed(rb_report run_report_style style.css run.css)
roadbook_embed(rb_report run_report_script zoom.js run.js)
