goal: The figures follow the list
steps:
  - go: open /, then click "Stats"
    check:
      - "Total" is 2
      - "Open" is 1 and "Done" is 1
