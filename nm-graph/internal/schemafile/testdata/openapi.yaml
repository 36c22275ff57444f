# The shop's public interface.
openapi: 3.1.0
info:
  title: Shop
  description: &blurb Sells things.
paths:
  /carts/{id}:
    summary: One cart.
    parameters: [{name: id, in: path}]
    get:
      operationId: getCart
      description: |
        Returns a cart
        with its items.

        # Errors

    # Not yet public.
    delete: {responses: {204: {description: Gone}}}
  "/carts/id":
    get:
      description: *blurb
      example: [REDACTED:token]-suffix
  x-internal:
    get: {}
webhooks:
  paid:
    post:
      summary: A cart was paid for.
components:
  schemas:
    Cart:
      title: Items not yet bought
      properties:
        description:
          type: string
    Empty: {}

---
paths: {}
