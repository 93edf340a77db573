goal: The second try is refused, and says why
steps:
  - go: stay on the page
    check:
      - the page shows "That task is already on the list"
      - there are no console errors
  - go: open /
    check:
      - the list has one item, whose name is context.title
