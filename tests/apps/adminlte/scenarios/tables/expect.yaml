steps:
  - go: open context.page
    check:
      - in the row with "Clean database" in the table "Bordered Table", "Label" is "70%"
      - the table "Striped Full Width Table" has 4 rows
