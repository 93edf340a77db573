steps:
  - go: open /tester/{name}/issues/1
    check:
      - the page shows "first.txt" and "second.txt"
      - there is a button "Star"
