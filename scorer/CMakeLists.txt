roadbook_child(roadbook-score rb_protocol)
