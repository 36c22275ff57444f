asyncapi: '3.0.0'
info:
  title: Accounts
channels:
  signedUp:
    address: user/signed-up
    description: A user joined.
  user/left:
    subscribe:
      summary: A user left.
operations:
  announce:
    action: send
components:
  messages:
    SignedUp:
      payload:
        type: object
