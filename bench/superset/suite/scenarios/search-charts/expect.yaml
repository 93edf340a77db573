steps:
  - go: stay on the page
    check:
      - the table has exactly 1 row
      - the first row of the table shows "Category share"
  - go: open context.found
    check:
      - the field "Name" has the value "y"
      - the table has exactly 1 row
      - in the row with "Category share", "Type" is "Pie Chart"
      - the table does not show "Price list"
  - go: open /chart/list/?filters=(slice_name:Revenue)
    check:
      - the table has exactly 2 rows
      - every row in the table shows "Sales overview"
  - go: open /chart/list/, then type "Revenue" into "Name", then press Enter
    check: the table has exactly 2 rows
  - go: open /chart/list/, then choose "products" in "Dataset"
    check: the table has exactly 2 rows
