version: 1
elements:
- description: 'the textbox "新任务" under "我的任务"'
  use: type
  called:
  - '"新任务"'
  variants:
  - name: '新任务'
    role: textbox
    tag: input
    id: title
    field_name: title
    hints: '新任务 off'
    neighbours: '统计 我的任务 添加任务 还没有任务'
    section: '我的任务'
    path: '/html[1]/body[1]/main[1]/section[1]/form[1]/input[1]'
    language: 'zh-CN'
    box: '480x46 at 346,139'
- description: 'the button "添加任务" under "我的任务"'
  use: click
  called:
  - '"添加任务"'
  variants:
  - name: '添加任务'
    role: button
    tag: button
    type: submit
    neighbours: '统计 我的任务 还没有任务'
    section: '我的任务'
    path: '/html[1]/body[1]/main[1]/section[1]/form[1]/button[1]'
    language: 'zh-CN'
    box: '100x46 at 834,139'
    picture: '添加任务.9c792eba.png'
    others:
    - '新任务'
    - '统计'
    - '任务'
    - 'English'
- description: 'the textbox "New task" under "My tasks"'
  use: type
  called:
  - '"New task"'
  variants:
  - name: 'New task'
    role: textbox
    tag: input
    id: title
    field_name: title
    hints: 'New task off'
    neighbours: 'Stats My tasks Add task No tasks yet'
    section: 'My tasks'
    path: '/html[1]/body[1]/main[1]/section[1]/form[1]/input[1]'
    language: en
    box: '465x46 at 346,139'
- description: 'the button "Add task" under "My tasks"'
  use: click
  called:
  - '"Add task"'
  variants:
  - name: 'Add task'
    role: button
    tag: button
    type: submit
    neighbours: 'Stats My tasks No tasks yet'
    section: 'My tasks'
    path: '/html[1]/body[1]/main[1]/section[1]/form[1]/button[1]'
    language: en
    box: '116x46 at 819,139'
    picture: 'add-task.1dbad59f.png'
    others:
    - 'New task'
    - 'Stats'
    - 'List'
    - '中文'
- description: 'the checkbox "{first}" in the row with "{first}"'
  use: tick
  called:
  - 'the checkbox in the row with {first}'
  variants:
  - name: '{first}'
    role: checkbox
    tag: input
    type: checkbox
    neighbours: 'My tasks Add task Delete Delete'
    section: 'My tasks'
    path: '/html[1]/body[1]/main[1]/section[1]/ul[1]/li[1]/label[1]/input[1]'
    language: en
    box: '18x18 at 367,218'
    row: '{first}'
    column: '-'
    checksum: '42d8'
    others:
    - '{second}'
