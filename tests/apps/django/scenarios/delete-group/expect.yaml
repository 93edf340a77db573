steps:
  - go: open /admin/auth/group/
    check:
      - the table does not show context.name
      - the table shows "Editors"
