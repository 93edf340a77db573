steps:
  - go: stay on the page
    check:
      - the field "Name" shows the error "Group with this Name already exists."
      - the field "Name" is invalid
      - no request failed
      - there are no console errors
  - go: open /admin/auth/group/?q=Editors
    check: the table has exactly 1 row
