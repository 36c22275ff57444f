from shop.cart import total


def pay():
    return total()


pay()
