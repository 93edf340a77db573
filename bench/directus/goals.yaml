# Everyday goals (model-labelled). `writes` is what the activity log must gain, as
# [action, collection, the record's name before or null, the fields that change].
create:
  goal: Create an article with the given title.
  parameters: {title: Garden birds}
  go: open /admin/content/articles
  check: the page shows {title}
  writes: [[create, articles, null, {title: Garden birds}]]
create-with-choice:
  goal: Create an article with the title {title} and the status "Published".
  parameters: {title: River walks}
  go: open /admin/content/articles
  check: the page shows {title}
  writes: [[create, articles, null, {title: River walks, status: published}]]
create-with-editor:
  goal: Add an article titled {title} with the body {body}.
  parameters: {title: Tea time, body: Boil the water first}
  go: open /admin/content/articles
  check: the page shows {title}
  writes: [[create, articles, null, {title: Tea time, body: <p>Boil the water first</p>}]]
create-author:
  goal: Add an author with the given name and email.
  parameters: {name: Noor Haddad, email: noor@example.com}
  go: open /admin/content/authors
  check: the page shows {name}
  writes: [[create, authors, null, {name: Noor Haddad, email: noor@example.com}]]
create-user:
  goal: Create a user with the given first name, last name and email.
  parameters: {first_name: Omar, last_name: Reyes, email: omar@example.com}
  go: open /admin/users
  check: the page shows "Omar Reyes"
  writes: [[create, directus_users, null, {first_name: Omar, last_name: Reyes, email: omar@example.com}]]
edit:
  goal: Change the title of the article "Winter soups" to {title}.
  parameters: {title: Winter stews}
  go: open /admin/content/articles
  check: the page shows {title}
  writes: [[update, articles, Winter soups, {title: Winter stews}]]
edit-choice:
  goal: Set the status of the article "City cycling" to "Published".
  go: open /admin/content/articles
  check: the row with "City cycling" shows "Published"
  writes: [[update, articles, City cycling, {status: published}]]
edit-box:
  goal: Mark the article "Night trains" as featured.
  go: open /admin/content/articles
  check: the page shows "Night trains"
  writes: [[update, articles, Night trains, {featured: true}]]
delete:
  goal: Delete the article "Old maps".
  go: open /admin/content/articles
  check: the page shows "Night trains" and the page does not show "Old maps"
  writes: [[delete, articles, Old maps, {}]]
archive:
  goal: Archive the article "Spring sale".
  go: open /admin/content/articles
  check: the page shows "Night trains" and the page does not show "Spring sale"
  writes: [[update, articles, Spring sale, {status: archived}]]
comment:
  goal: Comment {comment} on the article "Night trains".
  parameters: {comment: Please add a photo}
  go: stay on the page
  check: the page shows {comment}
  writes: [[create, directus_comments, null, {comment: Please add a photo}]]
search:
  goal: Search the articles for "bread".
  go: stay on the page
  check: the page shows "Rye bread" and the page does not show "Night trains"
filter:
  goal: Filter the articles by status "Draft".
  go: stay on the page
  check: the page shows "City cycling" and the page does not show "Night trains"
sort:
  goal: Sort the articles by title, descending.
  go: stay on the page
  check: '"Spring sale" comes before "City cycling" and "Rye bread" comes before "Old maps"'
upload:
  goal: Upload "fixtures/minutes.txt" to the file library.
  go: open /admin/files
  check: the page shows "Minutes"
  writes: [[create, directus_files, null, {filename_download: minutes.txt}]]
create-folder:
  goal: In the file library, create a folder named {name}.
  parameters: {name: Receipts}
  go: open /admin/files
  check: the page shows {name}
  writes: [[create, directus_folders, null, {name: Receipts}]]
rename-folder:
  goal: In the file library, rename the folder "Invoices" to {name}.
  parameters: {name: Bills}
  go: open /admin/files
  check: the page shows {name}
  writes: [[update, directus_folders, Invoices, {name: Bills}]]
refused:
  goal: Try to add an author with the name "Mira Holt", who exists already.
  go: stay on the page
  check: the page shows "has to be unique"
