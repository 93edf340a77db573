steps:
  - go: open /tester?tab=repositories&q={name}
    check:
      - the list has exactly 1 item
      - the row with context.name shows context.description
