steps:
  - go: open /admin/auth/user/?q=user04
    check:
      - in the row with "user042", "First name" is context.first_name
      - in the row with "user043", "First name" is empty
      - the table has exactly 10 rows
