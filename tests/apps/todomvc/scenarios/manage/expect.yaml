steps:
  - go: open ./
    check:
      - the list has exactly 2 items
      - the checkbox in the row with "Wash" is checked
      - "Wash" comes before context.title
      - the list does not show "Cook"
