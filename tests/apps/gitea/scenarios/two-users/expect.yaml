steps:
  - go: open /tester/{name} as sign-up
    check:
      - there is a button "Unstar"
  - go: open /tester/{name}/stars
    check:
      - the page shows "u{unique}"
      - there is a button "Star"
  - go: open /tester/{name}/settings as a visitor
    check:
      - the page asks to sign in
