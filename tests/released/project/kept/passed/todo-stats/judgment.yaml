version: 1
steps:
- go: 'open /, then click "Stats"'
  reached: true
  page: 'page-1.txt'
  how: 'http://127.0.0.1:42985/#stats, HTTP 200'
  check:
  - fact: '"Total" is 2'
    result: pass
    evidence: "2\nTotal"
    by: rules
  - fact: '"Open" is 1 and "Done" is 1'
    result: pass
    evidence: "1\nOpen\n1\nDone"
    by: rules
