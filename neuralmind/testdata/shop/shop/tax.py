RATE = 0.2


def add_tax(amount):
    """Add value added tax to a net amount."""
    return amount * (1 + RATE)


def total(amounts):
    return sum(map(add_tax, amounts))
