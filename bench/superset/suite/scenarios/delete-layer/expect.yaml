steps:
  - go: open /annotationlayer/list/
    check:
      - the table has exactly 2 rows
      - the table does not show {doomed}
      - the table shows {kept}
      - in the row with "Holidays", "Description" is "Days when the shop is closed"
