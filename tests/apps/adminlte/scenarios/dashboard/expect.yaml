steps:
  - go: open context.page
    check:
      - "New Orders" is 150
      - "Bounce Rate" is 53
      - "Unique Visitors" is at least 60
