title: "Linked records: building and walking search trees"
steps:
  - record: Node(key, left, right)
  - set: seed = 1; total = 0
  - for: round = 1 to 150
    do:
      - set: root = false
      - for: i = 1 to 2000
        do:
          - set: seed = seed * 48271 mod 2147483647
          - set: root = put(root, seed mod 100000)
      - set: total += height(root)
  - output: total
functions:
  put(node, key):
    - if: node == false
      then:
        - return: Node(key, false, false)
    - if: key < node.key
      then:
        - set: node.left = put(node.left, key)
      else:
        - set: node.right = put(node.right, key)
    - return: node
  height(node):
    - if: node == false
      then:
        - return: 0
    - return: 1 + max(height(node.left), height(node.right))
