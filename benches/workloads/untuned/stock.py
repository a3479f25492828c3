from dataclasses import dataclass

LINES = 500
DAYS = 6000


@dataclass
class Product:
    price: int
    quantity: int
    minimum: int
    sold: int


def main() -> None:
    # Position 0 is not used.
    products = [Product(0, 0, 0, 0)]
    for i in range(1, LINES + 1):
        products.append(Product(100 + i * 37 % 900, 50, 5 + i % 10, 0))
    seed = 11
    takings = 0
    orders = 0
    missed = 0
    for _ in range(1, DAYS + 1):
        for i in range(1, LINES + 1):
            item = products[i]
            seed = seed * 16807 % 2147483647
            wanted = seed % 12
            if wanted <= item.quantity:
                item.quantity -= wanted
                item.sold += wanted
                takings += wanted * item.price
            else:
                missed += 1
            if item.quantity < item.minimum:
                item.quantity += 40
                orders += 1
    best = 1
    for i in range(2, LINES + 1):
        if products[i].sold > products[best].sold:
            best = i
    print(f"Takings: {takings}, orders: {orders}, missed: {missed}")
    print(f"Best seller: {best}")


main()
