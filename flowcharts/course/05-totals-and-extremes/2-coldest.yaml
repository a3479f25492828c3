title: The coldest night
kind: fix
task: |
  The chart reads the temperatures of four nights, and should print the coldest. It remembers the coldest so far, and
  compares each new night with that.

  It works in winter, but not in summer. Mend it, so that it works for any temperatures at all.

steps:
  - set: coldest = 0
  - for: night = 1 to 4
    do:
      - input: degrees
        prompt: "Night {night}: "
        as: real
      - if: degrees < coldest
        then:
          - set: coldest = degrees
  - output: ["Coldest:", coldest]

tests:
  - name: winter
    input: [-2, -7, 1, -3]
    says: [Coldest, -7]
    hints: This one passed before. Keep the question `degrees < coldest`.
  - name: summer
    input: [15, 12, 18, 14]
    says: [Coldest, 12]
    hints:
      - No night was 0 degrees. Where does the 0 come from?
      - After the first night, the coldest so far is that night, however warm it was.
  - name: just after the Big Bang
    input: [4e32, 2e32, 5e32, 3e32]
    says: [Coldest, 2e+32]
    hints: 4e32 is a 4 with 32 zeros. Starting from a large number only moves the mistake. Start from the first night's temperature.

hints:
  - Make the If `night == 1 or degrees < coldest`.
