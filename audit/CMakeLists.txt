roadbook_library(rb_audit rb_browser rb_llm m)
roadbook_embed(rb_audit audit_opinion_prompt prompts/opinion.txt)
roadbook_embed(rb_audit audit_script script/stage.js script/probe.js script/layout.js
               script/storage.js)
roadbook_embed(rb_audit audit_report_style ${PROJECT_SOURCE_DIR}/report/style.css report.css)
roadbook_embed(rb_audit audit_report_script ${PROJECT_SOURCE_DIR}/report/zoom.js)
