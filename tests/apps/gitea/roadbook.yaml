login: sign-in
