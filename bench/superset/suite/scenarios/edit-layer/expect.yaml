steps:
  - go: open /annotationlayer/list/
    check:
      - the table has exactly 2 rows
      - in the row with {new}, "Description" is "Made by Setup"
      - the table does not show {old}
      - in the row with "Holidays", "Description" is "Days when the shop is closed"
