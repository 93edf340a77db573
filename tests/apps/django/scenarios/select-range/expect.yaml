steps:
  - go: stay on the page
    check:
      - the page shows "3 of {rows} selected"
      - there are {chosen} elements "tr.selected"
  - go: open /admin/auth/user/?q=user01
    check: the table has context.rows plus 1 rows
