steps:
  - go: 打开仓库列表 /{username}?tab=repositories&q={name} 并查看内容
    check:
      - 仓库列表里正好有一个仓库，名称是 context.name
      - 页头显示「合并请求」
