roadbook_library(rb_runner rb_advice rb_explore rb_healing rb_vision rb_runner_files rb_browser
                 rb_audit)
roadbook_parts(rb_runner mentor)
roadbook_child(roadbook-runner rb_runner)
