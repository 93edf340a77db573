steps:
  - go: open /tester/{name}/issues
    check: the whole list has 21 items
  - go: open /tester/{name}/issues, then type "straw" into "Search", then press Enter
    check:
      - the list has exactly 1 item
      - the list shows "Last straw"
