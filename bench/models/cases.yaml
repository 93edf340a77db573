# Free sentences over the real apps, with their truth (model-labelled), and goals to explore.
# One that the built-in parser reads is counted apart. None is among the examples of a prompt.
apps:
  django:
    actions:
      - open /admin/
      - type "admin" into "Username"
      - type "Throwaway-123" into "Password"
      - click "Log in"
    pages:
      /admin/auth/group/:
        holds:
          - a group going by the name "Editors" can be found
          - '"Auditors" is nowhere to be found'
          - the table is made up of 2 rows
          - '"Viewers" follows "Editors"'
          - 页面上能找到「Viewers」的字样
        fails:
          - a group going by the name "Owners" can be found
          - '"Viewers" is nowhere to be found'
          - the table is made up of 5 rows
          - '"Editors" follows "Viewers"'
          - 页面上找不到「Editors」的字样
      /admin/auth/user/2/change/:
        holds:
          - the "Username" field currently carries "user001"
          - the "Active" checkbox has been ticked
          - the user "user001" has no password yet
          - the "Last name" field was left blank
        fails:
          - the "Username" field currently carries "user002"
          - the "Staff status" checkbox has been ticked
          - the user "user001" is a superuser already
          - the "Email address" field was left blank
  adminlte:
    actions: [open /]
    pages:
      /index.html:
        holds:
          - the "New Orders" figure amounts to 150
          - '"Unique Visitors" is in excess of 60'
          - the footer carries the wording "All rights reserved"
          - '"User Registrations" falls short of 50'
          - Die Seite zeigt „Direct Chat“ an
        fails:
          - the "New Orders" figure amounts to 65
          - '"Unique Visitors" is in excess of 100'
          - the footer carries the wording "Direct Chat"
          - '"User Registrations" falls short of 44'
          - Die Seite zeigt „Direct Chat“ nicht an
    pictures:
      /index.html:
        holds:
          - visually, the sidebar on the left is dark
          - visually, the page has a chart
        fails:
          - visually, the page shows a photograph of a cat
          - visually, the four boxes at the top all have the same colour
  todomvc:
    actions:
      - open /react/
      - type "Buy milk" into "What needs to be done?"
      - press Enter
    pages:
      /react/:
        holds:
          - the words "Buy milk" turn up in the list
          - a single item sits in the list
          - the task "Buy milk" still awaits completion
          - there is no trace of "Walk the dog"
          - 「Buy milk」这件事还没做完
        fails:
          - the words "Buy bread" turn up in the list
          - the list holds nothing at all
          - the task "Buy milk" has been completed
          - there is no trace of "Buy milk"
          - 「Buy milk」这件事已经做完了
    pictures:
      /react/:
        holds:
          - visually, the large heading is red
          - visually, the list is in the middle of the page
        fails:
          - visually, the page has a black background
          - visually, the task is struck through
  gitea:
    actions: [open /]
    pictures:
      /user/login:
        holds:
          - visually, the form has a blue button
          - visually, the form is centred
          - visually, the background is light
        fails:
          - visually, the form has a red error message
          - visually, the text fields overlap each other
          - visually, a large map fills the page
    pages:
      /user/login:
        holds:
          - a link called "Forgot password?" is provided
          - the browser tab mentions "Sign In" somewhere
          - the "Sign In" button can be clicked
          - visitors are invited to register an account
          - On voit « Remember This Device » sur la page
        fails:
          - a link called "Sign Out" is provided
          - the browser tab mentions "Register" somewhere
          - the "Sign In" button cannot be clicked
          - visitors are told that registration is closed
          - On ne voit pas « Remember This Device » sur la page

# Five steps of free sentences, on django.
route:
  - {go: open the groups page, check: the words "Editors" turn up on the page}
  - {go: open /admin/auth/user/, check: we can spot "user001" somewhere}
  - {go: open /admin/auth/user/2/change/, check: there is no trace of "user002"}
  - {go: open /admin/sites/site/, check: the words "example.com" turn up on the page}
  - {go: open /admin/, check: '"Server Error" is nowhere to be found'}

goals:
  - app: todomvc
    start: /react/
    goal: Notiere eine neue Aufgabe mit dem angegebenen Text.
    parameters: {text: "Milch {unique}"}
    go: open /react/
    check: the list shows context.text
  - app: todomvc
    start: /react/
    goal: I must not forget the given chore.
    parameters: {chore: "Water plants {unique}"}
    go: open /react/
    check: the list shows context.chore
  - app: django
    start: /admin/
    goal: Crée un groupe portant le nom donné.
    parameters: {nom: "Equipe {unique}"}
    go: open /admin/auth/group/
    check: the page shows context.nom
  - app: django
    start: /admin/
    goal: We need a fresh team that permissions can later be handed to.
    parameters: {team: "Crew {unique}"}
    go: open /admin/auth/group/
    check: the page shows context.team
  - app: todomvc
    start: /react/
    goal: Apunta el recado indicado.
    parameters: {recado: "Comprar pan {unique}"}
    go: open /react/
    check: the list shows context.recado
