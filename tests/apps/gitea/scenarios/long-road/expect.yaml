steps:
  - go: open context.issue_url
    check:
      - the page shows context.title
      - the page shows context.comment
      - there is a button "Reopen"
  - go: open /{username}/{repo}/issues?state=closed
    check:
      - the list has one issue, whose title is context.title
      - "Closed" is 1 and "Open" is 0
