steps:
  - go: stay on the page
    check:
      - the page asks to sign in
      - the page shows "Invalid login. Please try again."
  - go: open /dashboard/list/
    check:
      - the page asks to sign in
      - the page does not show "Sales overview"
