class Priced:
    def price(self):
        return 0


class Item(Priced):
    def price(self):
        return 3


def first_item():
    return Item()


def total():
    # NOTE: prices are whole cents.
    return "😀", first_item().price()


def pricer():
    return total
