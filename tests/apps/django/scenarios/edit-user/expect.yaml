steps:
  - go: open /admin/auth/user/?q=user04
    check:
      - in the row with "user042", "First name" is context.first_name
      - in the row with "user043", "First name" is empty
      - the table has exactly 10 rows
      - in the row with "user042", "Username" matches /^user\d{3}$/
      - the link "Add user" leads to "/admin/auth/user/add/"
      - there are 10 elements "#result_list tbody tr"
      - the list "results" has 10 items
      - the dropdown "Action" offers "Delete selected users"
  - go: open /admin/auth/user/?q=user042, then click "user042"
    check: the element "#id_date_joined_0" is the date {today-3d}
