steps:
  - go: open /admin/redirects/redirect/?q={from}, then click the link context.from
    check:
      - the field "Site" has the value context.domain
