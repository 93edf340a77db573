goal: The task is in the exported file
steps:
  - go: open /#stats, then click "Export as CSV"
    check:
      - the downloaded file is named "tasks.csv"
      - the downloaded file has 1 row
      - the downloaded file contains context.title
