# Model-labelled. Each page has checks that hold and near misses that do not; see seed.py.
/:
  holds:
    - 'the list "Recent Projects" has 5 items'
    - 'the row with "Product reviews" shows "3 of 6 Tasks"'
    - '"Invoices" comes before "Street signs"'
  fails:
    - 'the list "Recent Projects" is empty'
    - 'the row with "Support tickets" shows "0 of 75 Tasks"'
    - 'the list "Resources" has 4 items'
/projects:
  holds:
    - 'the list has exactly 5 items'
    - 'the card with "Invoices" shows "Waiting for scans"'
    - 'the page does not show "Receipts"'
    - 'we are on the Projects page'
  fails:
    - 'the list has exactly 6 items'
    - 'the card with "Street signs" shows "One urgent ticket"'
    - 'the first item of the list shows "Product reviews"'
    - 'the list is empty'
/organization:
  holds:
    - 'the table has 4 rows'
    - 'in the row with "alan@example.test", "Name" is "Alan Turing"'
    - 'the table is sorted by "Email", ascending'
    - 'every row in the table shows "example.test"'
    - 'the table has a "Last Activity" column'
  fails:
    - 'the table has 5 rows'
    - 'in the row with "Grace Hopper", "Email" is "edsger@example.test"'
    - 'the last row of the table shows "Edsger Dijkstra"'
    - 'the table has a "Role" column'
    - 'the table does not show "Ada Lovelace"'
/projects/1/data?tab=4:
  holds:
    - 'the table has exactly 6 rows'
    - 'in the row with "Great value", "city" is "Vienna"'
    - 'in the row with "Does the job", "ID" is 3'
    - 'the table is sorted by "stars", descending'
    - '"Submitted annotations" is 4'
    - 'the button "Actions" is disabled'
  fails:
    - 'the table has exactly 7 rows'
    - 'in the row with "Arrived broken", "stars" is 2'
    - 'the table is sorted by "ID", ascending'
    - '"Arrived broken" comes before "Great value" in the table'
    - '"Predictions" is 4'
    - '"Oslo" appears only once in the table'
/projects/1/data?tab=2:
  holds:
    - 'every row in the table shows "Oslo"'
    - 'the table does not show "Lisbon"'
    - 'the tab "Oslo" is selected'
  fails:
    - 'the table has 6 rows'
    - 'the table is empty'
    - 'the tab "Paris" is selected'
/projects/1/data?tab=3:
  holds:
    - 'the table is empty'
    - 'there is a button "Clear Filters"'
  fails:
    - 'the list has at least 1 item'
    - 'the page shows "Arrived broken"'
/projects/2/data:
  holds:
    - 'the table has exactly 1 row'
    - 'in the row with "Cannot reset my password", "priority" is "urgent"'
  fails:
    - 'the table is empty'
    - 'the list is empty'
    - 'the table has 2 rows'
/projects/3/data:
  holds:
    - 'the task list is empty'
    - 'there is no button "Label All Tasks"'
  fails:
    - 'the list is not empty'
/projects/4/data:
  holds:
    - 'the table is not empty'
    - 'the first row of the table shows "Headline 01"'
    - 'the table has 75 rows'
  fails:
    - 'the page does not show "Headline 60"'
    - 'the table has at most 30 rows'
/projects/1/data?tab=1&task=2:
  holds:
    - '"Negative" is checked'
    - 'the button "Update" is disabled'
  fails:
    - '"Positive" is checked'
    - 'the tab "History" is selected'
/projects/1/data/export:
  holds:
    - 'the dialog shows "Export data"'
    - '"JSON" is selected'
  fails:
    - '"CSV" is selected'
    - 'the dialog does not show "TSV"'
/projects/1/settings:
  holds:
    - 'the field "Project Name" has the value "Product reviews"'
    - '"Task Sampling" is "Random sampling"'
    - 'the dropdown "Workspace" is disabled'
  fails:
    - 'the field "Project Name" has the value "Product review"'
    - 'the field "Description" is empty'
    - '"Sequential sampling" is checked'
/projects/3/settings:
  holds:
    - 'the field "Description" is empty'
    - 'the sidebar shows "Danger Zone"'
  fails:
    - '"Task Sampling" is "Random sampling"'
/projects/1/settings/annotation:
  holds:
    - '"Show before labeling" is checked'
  fails:
    - '"Use predictions to prelabel tasks" is not checked'
/projects/1/settings/webhooks:
  holds:
    - 'the list "Webhooks" has 2 items'
    - 'the checkbox in the row with "hooks/audit" is checked'
  fails:
    - 'the checkbox in the row with "hooks/backup" is checked'
    - 'the list "Webhooks" is empty'
/projects/2/settings/webhooks:
  holds:
    - 'the list "Webhooks" has exactly 1 item'
  fails:
    - 'the list "Webhooks" is empty'
    - 'the list has 2 items'
/projects/3/settings/webhooks:
  holds:
    - 'the list "Webhooks" is empty'
  fails:
    - 'the list "Webhooks" has 1 item'
/projects/1/settings/predictions:
  holds:
    - 'the list "Predictions List" shows "baseline"'
  fails:
    - 'the list "Predictions List" is empty'
/projects/3/settings/predictions:
  holds:
    - 'the list "Predictions" is empty'
  fails:
    - 'the list "Predictions" is not empty'
/user/account/personal-info:
  holds:
    - 'the field "Last Name" has the value "Lovelace"'
    - 'the field "Phone" is empty'
  fails:
    - 'the field "First Name" has the value "Lovelace"'
    - 'the button "Save" is disabled'
/user/account/membership-info:
  holds:
    - '"My role" is "Owner"'
    - '"Annotations Submitted" is at least 4'
  fails:
    - '"Projects contributed to" is 4'
    - '"Organization" is not "Label Studio"'
    - '"Owner" is "grace@example.test"'
