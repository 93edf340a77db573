steps:
  - go: open ./
    check:
      - the list has one item, whose title is context.title
      - the page shows "1 item left"
