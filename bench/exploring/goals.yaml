# Goals with no playbook, by app. They were written for this benchmark (model-labelled).
- app: django
  versions: [6.0.3, 2.2.14]
  path: /admin/
  login: &django_login
    goal: Sign in to the admin site.
    parameters: {username: admin, password: "{env.PASSWORD}"}
  goals:
    add-group:
      goal: Add a group with the given name.
      parameters: {name: "Team {unique}"}
      go: /admin/auth/group/
      check: ['the page shows {name}']
    add-user:
      goal: Create a new user with the given username, password and email address.
      parameters: {new_user: "a{unique}", password: "{env.PASSWORD}", email: "{unique}@example.test"}
      go: /admin/auth/user/?q={new_user}
      check: ['the table shows {email}']
    edit-user:
      goal: Change the first name of user007 to the given name.
      parameters: {first_name: "Ada {unique}"}
      go: /admin/auth/user/?q=user007
      check: ['the table shows {first_name}']
    edit-far-user:
      goal: Set the last name of the user "user117" to {surname}.
      parameters: {surname: "Byron {unique}"}
      go: /admin/auth/user/?q=user117
      check: ['the table shows {surname}']
    make-staff:
      goal: Make user013 a staff member.
      go: /admin/auth/user/?q=user013&is_staff__exact=1
      check: ['the table shows "user013"']
    add-and-delete:
      goal: Add a group called {name}, then delete it.
      parameters: {name: "Temp {unique}"}
      go: /admin/auth/group/
      check: ['the table does not show {name}', 'the table shows "Editors"']
    rename-group:
      goal: Create a group and rename it to the new name.
      parameters: {name: "Old {unique}", new_name: "Fresh {unique}"}
      go: /admin/auth/group/
      check: ['the table shows {new_name}', 'the table does not show {name}']
    add-redirect:
      goal: Add a redirect from the old path to the new path on the site example.com.
      parameters: {old_path: "/a-{unique}/", new_path: "/b-{unique}/", site: example.com}
      go: /admin/redirects/redirect/
      check: ['the table shows {new_path}']
    add-site:
      goal: Add a site with the given domain and display name.
      parameters: {domain: "{unique}.test", display_name: "Site {unique}"}
      go: /admin/sites/site/
      check: ['the table shows {display_name}']
    search:
      goal: Search the users for "user042".
      facts: {results: the address of the results}
      go: context.results
      check: ['the table has exactly 1 row']
    filter:
      goal: Filter the users by superuser status "Yes".
      check: ['the table shows "admin"', 'the address contains "is_superuser__exact=1"']
    sort:
      goal: Sort the users by username, descending.
      check: ['the address contains "o=-1"']
    twice:
      goal: Add a group called {name}, then try to add it again.
      parameters: {name: "Twin {unique}"}
      check: ['the page shows "already exists"']
    blank:
      goal: Try to add a group without a name.
      check: ['the page shows "This field is required"']

- app: gitea
  login:
    goal: Log in.
    parameters: {username: tester, password: "{env.PASSWORD}"}
  goals:
    create-repo:
      goal: Create a repository with the given name and description.
      parameters: {name: "r-{unique}", description: "About {unique}"}
      facts: {repo_url: the address of the new repository}
      go: context.repo_url
      check: ['the page shows {name}']
    private-repo:
      goal: Create a private repository named {repo}.
      parameters: {repo: "p-{unique}"}
      go: /tester/{repo}
      check: ['the page shows "Private"']
    long-road:
      login: none
      goal: Sign up, create a repository, open an issue, comment on it and close it.
      parameters: {username: "u{unique}", email: "{unique}@example.test", password: "{env.PASSWORD}",
                   repo: "r-{unique}", title: "Bug {unique}", comment: "Seen it {unique}"}
      facts: {issue_url: the address of the issue}
      go: context.issue_url
      check: ['the page shows {comment}', 'the page shows "Closed"']
    organization:
      goal: Create an organization with the given name.
      parameters: {org: "o-{unique}"}
      go: /{org}
      check: ['the page shows {org}']
    profile:
      goal: Change my full name to the given one in the settings.
      parameters: {full_name: "Tess {unique}"}
      go: /tester
      check: ['the page shows {full_name}']
    star:
      goal: Create a repository and star it.
      parameters: {repo: "s-{unique}"}
      go: /tester?tab=stars
      check: ['the page shows {repo}']
    label:
      goal: Create a repository, then add a label to it.
      parameters: {repo: "l-{unique}", label: "kind {unique}"}
      go: /tester/{repo}/labels
      check: ['the page shows {label}']
    milestone:
      goal: Create a repository. In it, create a milestone with the given title.
      parameters: {repo: "m-{unique}", title: "Release {unique}"}
      go: /tester/{repo}/milestones
      check: ['the page shows {title}']
    attachment:
      goal: Create a repository. In it, create an issue with the given title and attach "fixtures/notes.txt".
      parameters: {repo: "a-{unique}", title: "Crash {unique}"}
      go: /tester/{repo}/issues/1
      check: ['the page shows "notes.txt"']
    sort:
      goal: Open /explore/repos and sort the repositories by "Oldest".
      check: ['the address contains "sort=oldest"']
    twice:
      goal: Create a repository with the given name, then try to create another of that name.
      parameters: {name: "t-{unique}"}
      check: ['the page shows "already used"']
    chinese:
      locale: zh-CN
      goal: 创建一个仓库，然后在其中新建一个工单，标题为给定的标题。
      parameters: {repo: "c-{unique}", title: "问题 {unique}"}
      go: /tester/{repo}/issues
      check: ['页面显示 {title}']

- app: todomvc
  path: /vanillajs/
  goals: &todo_goals
    add:
      goal: Add a todo with the given title.
      parameters: {title: "Milk {unique}"}
      go: ./
      check: ['the list shows {title}']
    complete:
      goal: Add two todos and mark the first one as done.
      parameters: {first: "Milk {unique}", second: "Eggs {unique}"}
      go: ./#/completed
      check: ['the list shows {first}', 'the list does not show {second}']
    delete:
      goal: Add the todos {keep} and {drop}, then delete {drop}.
      parameters: {keep: "Milk {unique}", drop: "Eggs {unique}"}
      go: ./
      check: ['the list shows {keep}', 'the list has exactly 1 item']
    rename:
      goal: Add a task, then change its text to the new title.
      parameters: {title: "Milk {unique}", new_title: "Cream {unique}"}
      go: ./
      check: ['the list shows {new_title}', 'the list has exactly 1 item']
    clear:
      goal: Add "Milk" and "Eggs", complete "Milk" and clear the completed ones.
      go: ./
      check: ['the list shows "Eggs"', 'the list has exactly 1 item']

- app: todomvc
  path: /react/
  goals: *todo_goals

- app: adminlte
  goals:
    visit:
      goal: Open the simple tables page.
      facts: {here: the address of the page}
      go: context.here
      check: ['the page shows "Bordered Table"']
