steps:
  - go: open /tester/{name}/labels
    check:
      - the list has exactly 1 label
      - the list shows context.label
