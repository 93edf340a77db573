steps:
  - go: open /tester/{name}
    check:
      - there is a link "LICENSE"
      - the page shows "Private"
  - go: open /tester/{name} as a visitor
    check:
      - the status is 404
