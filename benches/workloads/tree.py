from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Node:
    key: int
    left: Node | None
    right: Node | None


def put(node: Node | None, key: int) -> Node:
    if node is None:
        return Node(key, None, None)
    if key < node.key:
        node.left = put(node.left, key)
    else:
        node.right = put(node.right, key)
    return node


def height(node: Node | None) -> int:
    if node is None:
        return 0
    return 1 + max(height(node.left), height(node.right))


def main() -> None:
    seed, total = 1, 0
    for _ in range(150):
        root = None
        for _ in range(2000):
            seed = seed * 48271 % 2147483647
            root = put(root, seed % 100000)
        total += height(root)
    print(total)


main()
