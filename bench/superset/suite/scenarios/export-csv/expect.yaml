steps:
  - go: stay on the page
    check:
      - the downloaded file has 6 rows
      - the downloaded file contains "Hammock,Garden,64,5"
      - the downloaded file does not contain "Oslo"
  - go: open /superset/dashboard/stock/
    check:
      - the table "Price list" has 6 rows
