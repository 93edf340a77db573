version: 1
steps:
- go: 'open /'
  reached: true
  page: 'page-1.txt'
  screenshot: 'page-1.png'
  how: 'http://127.0.0.1:39485/, HTTP 200'
  check:
  - fact: 'the list has exactly 1 item'
    result: fail
    evidence: 'No tasks yet'
    note: 'expected 1, found "0"'
    expected: '1'
    found: '0 items'
    by: rules
  - fact: 'the list shows context.title'
    result: fail
    evidence: 'No tasks yet'
    note: 'expected "Buy milk n5ngsrad", found no such text'
    expected: '"Buy milk n5ngsrad"'
    found: 'no such text'
    by: rules
  - fact: 'the counter in the header shows "Open 1"'
    result: fail
    evidence: 'Open 0'
    note: 'expected "Open 1", found no such text'
    expected: '"Open 1"'
    found: 'no such text'
    by: rules
