steps:
  - go: open /admin/auth/user/?q={username}
    check:
      - the table has one row
      - in the row with context.username, "Staff status" is "False"
