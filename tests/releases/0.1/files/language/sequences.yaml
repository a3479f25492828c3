title: Built-ins on texts and lists
steps:
  - output: upper("çay"), lower("ÇAY"), ucase("a"), lcase("A"), capitalize("éCOLE x")
  - output: trim(" a b\t"), replace("banana", "an", "o"), join([1, "a", 2.5], "-")
  - output: split(" a  b "), split("a,,b", ","), split(""), split("añ", "")
  - output: pad_left("é", 3) & pad_right(7, 3) & pad_left("long", 2)
  - output: len("naïve"), length([1, 2]), slice("naïve", 2, 9), substring("abc", 0, 2), slice([1], 1, 1)
  - output: find("naïve", "ve"), find([5, 6], 6), find("a", "z"), count("aaaa", "aa"), count([1, 1.0, 2], 1)
  - set: a = [3, 1.5, 2]
  - output: sorted(a), reversed(a), a, sorted("bça"), reversed("añb")
  - call: append(a, 4)
  - call: insert(a, 0, 5)
  - call: insert(a, 5, 6)
  - output: remove_at(a, 2), a, fill(0, 1)
tests:
  - name: sequences
    output: |
      ÇAY çay A a École x
      a b booa 1-a-2.5
      ["a", "b"] ["a", "", "b"] [] ["a", "ñ"]
        é7  long
      5 2 ïve ab []
      3 1 -1 2 2
      [1.5, 2, 3] [2, 1.5, 3] [3, 1.5, 2] abç bña
      1.5 [5, 3, 2, 4, 6] []
