steps:
  - go: stay on the page
    check:
      - the tab "Query history" is selected
      - the first row of the table shows "amount > 25"
  - go: open /savedqueryview/list/, then click "Query history"
    check:
      - the first row of the table shows "Large orders"
      - in the first row of the table, "Rows" is 5
