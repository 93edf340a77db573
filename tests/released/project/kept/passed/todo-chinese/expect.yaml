goal: 任务已保存，而不只是画在页面上
steps:
  - go: 打开任务列表 /?lang=zh 并查看内容
    check:
      - 任务列表里正好有一条任务，标题是 context.title
      - 页头里的计数器显示「未完成 1」
  - go: 打开 /?lang=zh#stats
    check:
      - 「总数」等于 1
