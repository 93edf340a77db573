steps:
  - go: open /admin/auth/group/?q={name}
    check:
      - the table has exactly 1 row
      - the table shows context.name
