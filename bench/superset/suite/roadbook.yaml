base_url: http://127.0.0.1:8473
login: sign-in
timeout: 20s
browser:
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
