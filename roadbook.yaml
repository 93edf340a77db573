serve: demo-app
timeout: 5s
environments:
  optimistic: {base_url: "/?bug=optimistic"}
  redesign: {base_url: "/?skin=redesign"}
