# Questions for "neuralmind eval". Commit this file, so that the team shares one baseline.
# These drafts repeat doc comments, which makes them easy: reword each as a teammate would ask it.

- q: "Add value added tax to a net amount"
  gold: ["shop/tax.py"] # add_tax()

- q: "Where do we check the user's password at login?"
  gold: ["shop/accounts.py"] # verify_password()
