version: 1
steps:
- go: 'open /'
  reached: true
  page: 'page-1.txt'
  how: 'http://127.0.0.1:42985/, HTTP 200'
  check:
  - fact: 'the list has exactly 1 item'
    result: pass
    evidence: "Buy milk t4iq7r5i\tDelete"
    by: rules
  - fact: 'the list shows context.title'
    result: pass
    evidence: "Buy milk t4iq7r5i\tDelete"
    by: rules
  - fact: 'the counter in the header shows "Open 1"'
    result: pass
    evidence: 'Open 1'
    by: rules
