steps:
  - go: stay on the page
    check:
      - the field "Confirm Password" shows the error "Passwords must match"
      - the field "User Name" has the value {username}
      - "Is Active?" is checked
  - go: open /users/list/
    check:
      - "Record Count" is 4
      - the page does not show {username}
