title: A class list
about: Reads a name and a mark for each student from class.txt, and writes them to ranked.txt, best first.

steps:
  - record: Student(name as text, mark as int)
  - set: students = read_class("class.txt")
  - call: sort_by_mark(students)
  - open: "ranked.txt"
    mode: write
  - for: student in students
    do:
      - write: "{student.name}: {student.mark}"
  - close
  - output: "Students ranked: {len(students)}"

functions:
  read_class(file_name):
    - set: students = []
    - open: file_name
    - while: not eof()
      do:
        - read: name
          as: text
        - read: mark
          as: int
        - call: append(students, Student(name, mark))
    - close
    - return: students

  sort_by_mark(students):
    - for: last = len(students) - 1 down to 1
      do:
        - for: i = 0 to last - 1
          do:
            - if: students[i].mark < students[i + 1].mark
              then:
                - call: swap(students[i], students[i + 1])

  swap(ref a, ref b):
    - set:
        - held = a
        - a = b
        - b = held

tests:
  - files:
      class.txt: [Ada, 70, Bo, 55, Cy, 91, Di, 70]
    output: "Students ranked: 4"
    writes:
      ranked.txt: ["Cy: 91", "Ada: 70", "Di: 70", "Bo: 55"]
  - name: an empty class
    files:
      class.txt: []
    output: "Students ranked: 0"
    writes:
      ranked.txt: []
