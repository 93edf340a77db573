serve: site
timeout: 5s
linger: 0s
origins: [https://accounts.example.com]
background_requests: [/poll/*]
judge_inherits: all
judge_service_workers: false
viewport: 1280x720
locale: en-US
timezone: UTC
ignore_https_errors: false
screenshots: trouble
keep_runs: 20
environments:
  optimistic: {base_url: "/?bug=optimistic", timeout: 1s}
  redesign: {base_url: "/?skin=redesign"}
background_timers: ["1000 ms tick"]
