steps:
  - go: open /tester/{name}/src/branch/main/LICENSE, then click "Download file"
    check:
      - the downloaded file is named "LICENSE"
      - the downloaded file contains "MIT License"
      - the downloaded file does not contain "Apache"
