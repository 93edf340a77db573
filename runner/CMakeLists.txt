roadbook_child(roadbook-runner rb_replay)
