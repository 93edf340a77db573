steps:
  - go: open /admin/auth/group/, then type {name} into "Search", then press Enter
    check:
      - the table has exactly 1 row
      - the table shows context.name
  - go: open /admin/auth/user/?q=user+example.test
    check:
      - the whole table has 120 rows
      - the whole table shows "user120"
      - the table has 100 rows on this page
