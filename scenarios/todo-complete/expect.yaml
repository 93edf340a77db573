goal: The task is still done after a fresh load
steps:
  - go: open /
    check:
      - the checkbox in the row with context.title is checked
      - the counter in the header shows "Open 0"
