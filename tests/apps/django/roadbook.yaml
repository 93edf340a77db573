login: sign-in
names:
  results: {css: "#result_list", items: "tbody tr"}
