steps:
  - go: open /annotationlayer/list/
    check:
      - the table has exactly 2 rows
      - in the row with {layer}, "Description" is {note}
      - in the row with "Holidays", "Description" is "Days when the shop is closed"
