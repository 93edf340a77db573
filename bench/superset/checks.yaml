# Model-labelled. Each page has checks that hold and near misses that do not; see seed.py.
/superset/welcome/:
  holds:
    - 'the list "Dashboards" has 3 items'
    - 'the card with "Hiring plan" shows "Draft"'
    - 'we are on the Home page'
    - 'the navigation shows "Datasets"'
  fails:
    - 'the list "Dashboards" is empty'
    - 'the card with "Stock room" shows "Draft"'
    - 'the section "Charts" shows "Hiring plan"'
    - 'the page asks to sign in'
/chart/list/:
  holds:
    - 'in the row with "Price list", "On dashboards" is "Stock room"'
    - 'the page shows "1-25 of 30"'
    - 'the table has at least 20 rows'
    - 'the link "Price list" leads to "/explore/?slice_id=29"'
  fails:
    - 'the table is empty'
    - 'the table has 12 rows'
    - 'in the row with "Category share", "Dataset" is "orders"'
    - 'the table does not show "Weekly report 03"'
    - 'every row in the table shows "orders"'
/chart/list/?pageIndex=1:
  holds:
    - 'the last row of the table shows "Weekly report 01"'
    - '"Weekly report 04" comes before "Weekly report 02" in the table'
  fails:
    - 'the table is sorted by "Name", ascending'
    - 'the first row of the table shows "Weekly report 04"'
/dashboard/list/:
  holds:
    - 'the table has exactly 3 rows'
    - 'in the row with "Hiring plan", "Status" is "Draft"'
    - '"Published" appears 2 times in the table'
    - 'the field "Name" is empty'
    - 'the button "Bulk select" is enabled'
  fails:
    - 'the table has exactly 4 rows'
    - 'in the row with "Stock room", "Status" is not "Published"'
    - 'there is no link "Sales overview"'
    - 'the table has a "Certified" column'
    - 'we are on the Charts page'
/tablemodelview/list/:
  holds:
    - 'every row in the table shows "Physical"'
    - 'the first item of the list shows "warehouses"'
    - 'the table has a "Schema" column'
    - 'the table does not show "customers"'
  fails:
    - 'the list is empty'
    - 'in the row with "orders", "Schema" is "Shop"'
    - '"products" comes before "orders" in the table'
    - '"Shop" appears only once in the table'
/databaseview/list/:
  holds:
    - 'the table has one row'
    - 'in the row with "Shop", "Backend" is "sqlite"'
    - 'the placeholder of the field "Name" is "Type a value"'
  fails:
    - 'the table is empty'
    - 'the table has 2 rows'
    - 'the page does not show "sqlite"'
/savedqueryview/list/:
  holds:
    - 'the first row of the table is "Dock count"'
    - 'the table is sorted by "Name", ascending'
    - 'the tab "Saved queries" is selected'
    - 'the address contains "/savedqueryview/list"'
  fails:
    - 'the tab "Query history" is selected'
    - 'the row with "Sold out" shows "warehouses"'
    - 'there are two "Large orders" links'
/csstemplatemodelview/list/:
  holds:
    - 'the table is empty'
    - 'the page shows "No Data"'
    - 'the status is 200'
  fails:
    - 'the table has 1 row'
    - 'the table has at least 1 row'
    - 'there is no button "Bulk select"'
/superset/tags/:
  holds:
    - 'the list has 3 items'
    - 'there are 3 elements "tbody tr"'
  fails:
    - 'the table does not show "finance" or "legal"'
    - 'the title is "Dashboards"'
/users/list/:
  holds:
    - 'the table has 4 rows'
    - 'in the row with "Edsger", "Is Active?" is "False"'
    - '"Record Count" is 4'
  fails:
    - 'in the row with "Grace", "Role" is "[Gamma]"'
    - '"Record Count" is more than 4'
    - 'the table is sorted by "Last Name", descending'
/users/show/2:
  holds:
    - '"Last Name" is "Hopper"'
    - '"Email" matches /^grace@/'
    - 'the section "Personal Info" shows "Hopper"'
  fails:
    - '"First Name" is "Hopper"'
    - '"Is Active?" is "False"'
    - 'the section "User info" shows "grace@example.test"'
/users/edit/4:
  holds:
    - 'the field "Email" has the value "edsger@example.test"'
    - '"Is Active?" is not checked'
    - 'the field "First Name" is required'
    - '"Role" is "Gamma"'
  fails:
    - '"Is Active?" is checked'
    - 'the field "Last Name" is empty'
    - 'the field "Email" is invalid'
    - '"Role" is "Admin"'
/superset/dashboard/sales/:
  holds:
    - '"Revenue" is 465'
    - 'in the row with "Vienna", "total amount" is 155'
    - 'the table has 3 rows'
  fails:
    - '"Revenue" is less than 465'
    - 'the table "Revenue by city" is empty'
    - 'the page does not show "Lisbon"'
/superset/dashboard/stock/:
  holds:
    - 'the table is sorted by "price", descending'
    - 'in the row with "Toaster", "stock" is 0 and the page shows "Published"'
    - 'the table "Price list" has 6 rows'
  fails:
    - 'the table has 7 rows'
    - 'in the row with "Kettle", "price" is 12'
    - 'the table is sorted by "stock", ascending'
/explore/?slice_id=28:
  holds:
    - 'the tab "Data" is selected'
    - 'the list "Columns" has 3 items'
    - 'the page shows "Added to 1 dashboard"'
  fails:
    - 'the button "Save" is disabled'
    - '"Query mode" is "Raw records"'
    - 'the list "Columns" is empty'
