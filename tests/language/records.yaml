steps:
  - record: Student(name as text, mark as int)
  - record: list(class, __x, from)
  - set: class = [Student("Ada", 70), Student("Bo", 55)]
  - set: class[1].mark += 5
  - output: "{class[1].name}: {class[1].mark}"
  - set: same = class[0]; other = copy(class)
  - input: same.name, same.mark
  - output: class, other[0]
  - output: same == class[0], other[1] == class[1], other[0] != same, same in class, find(class, other[1])
  - declare: one, many[2]
    as: Student
  - set: many[0].name = "Cy"
  - output: one, many
  - set: odd = list([one], true, 0.1 + 0.2)
  - set: odd.class[0].mark = 1
  - output: odd, one.mark, odd == list([one], 1, 0.1 + 0.2), odd == one
  - set: twins = fill(2, same)
  - set: twins[0].mark = 0
  - output: join(twins, "; ") & "."
tests:
  - input: [007, 9]
    output: |
      Bo: 60
      [Student(name="007", mark=9), Student(name="Bo", mark=60)] Student(name="Ada", mark=70)
      true true true true 1
      Student(name=?, mark=?) [Student(name="Cy", mark=?), Student(name=?, mark=?)]
      list(class=[Student(name=?, mark=1)], __x=true, from=0.3) 1 false false
      Student(name="007", mark=0); Student(name="007", mark=9).
