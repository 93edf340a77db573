goal: Only the deleted task is gone
steps:
  - go: open /
    check:
      - the list has one item, whose name is context.kept
      - the page does not show context.dropped
