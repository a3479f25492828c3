title: Hours and minutes
kind: build
task: |
  Ask for the length of a film in minutes. Print the whole hours, and then the minutes that are left over. 135 minutes
  is 2 hours and 15 minutes.

  `div` divides and drops the remainder: `17 div 5` is 3. `mod` gives the remainder: `17 mod 5` is 2.

steps: []

tests:
  - name: 135 minutes
    input: 135
    says: [2, 15]
    hints:
      - if_says: 2.25
        then: '`/` keeps the fraction. For whole hours, use `div`.'
      - if_says: [15, 2]
        then: The minutes come out first. `div` gives the hours, and `mod` gives what is left.
      - if_says: 35
        then: An hour has 60 minutes, and not 100.
      - You need an Input and an Output. An Output can print several values, with commas between them.
  - name: under an hour
    input: 45
    says: [0, 45]
    hints: Print the hours even when there are 0.
  - name: exactly three hours
    input: 180
    says: [3, 0]
    hints: Print the minutes even when there are 0.

hints:
  - If the Input is `length`, the Output is `length div 60, "hours and", length mod 60, "minutes"`.
