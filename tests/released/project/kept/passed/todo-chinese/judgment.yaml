version: 1
steps:
- go: '打开任务列表 /?lang=zh 并查看内容'
  reached: true
  page: 'page-1.txt'
  how: 'http://127.0.0.1:42985/?lang=zh, HTTP 200'
  check:
  - fact: '任务列表里正好有一条任务，标题是 context.title'
    result: pass
    evidence: "买牛奶 z3bqe6sz\t删除"
    by: rules
  - fact: '页头里的计数器显示「未完成 1」'
    result: pass
    evidence: '未完成 1'
    by: rules
- go: '打开 /?lang=zh#stats'
  reached: true
  page: 'page-2.txt'
  how: 'http://127.0.0.1:42985/?lang=zh#stats, HTTP 200'
  check:
  - fact: '「总数」等于 1'
    result: pass
    evidence: "1\n总数"
    by: rules
