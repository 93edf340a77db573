steps:
  - go: stay on the page
    check:
      - the page shows "Must be unique"
  - go: open /superset/dashboard/hiring/
    check:
      - the title is "Hiring plan"
  - go: open /superset/dashboard/sales/
    check:
      - the title is "Sales overview"
      - "Revenue" is 465
