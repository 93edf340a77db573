goal: The task is stored, not just drawn
steps:
  - go: open /
    check:
      - the list has exactly 1 item
      - the list shows context.title
      - the counter in the header shows "Open 1"
