from .tax import add_tax


class Cart:
    """Holds what a customer is about to buy."""

    def __init__(self):
        self.items = []

    def total(self):
        """Sum the prices, with tax."""
        return add_tax(sum(item.price for item in self.items))

    def remove(self, item):
        if item not in self.items:
            raise KeyError("that article was never picked")
        self.items.remove(item)
