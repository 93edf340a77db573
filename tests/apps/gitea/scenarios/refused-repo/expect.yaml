steps:
  - go: stay on the page
    check: the page shows "The repository name is already used."
  - go: open /tester?tab=repositories&q={name}
    check: the list has exactly 1 item
