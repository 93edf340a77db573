version: 1
elements:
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
  effects:
  - flow: 'todo-persistence'
    place: 'My tasks / New task'
    quiet: true
    local: true
