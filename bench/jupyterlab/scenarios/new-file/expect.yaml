steps:
  - go: open /lab/tree/{name}?reset
    check:
      - the page shows context.name
      - there is a tab context.name
