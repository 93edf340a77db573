steps:
  - go: stay on the page
    check:
      - the page shows "26-30 of 30"
      - the table has 5 rows on this page
  - go: open /chart/list/
    check:
      - the whole table has 30 rows
      - the whole table shows "Weekly report 01"
      - the table has 25 rows on this page
