title: Medals
kind: fix
task: |
  A score of 90 or more wins Gold, and one of 70 or more wins Silver. Any other score wins nothing.

  Nobody has ever won Gold from this chart. Find out why, and mend it.

  Try Predict: press Watch, then Predict, and type a high score. You are asked which way each diamond will go.

steps:
  - input: score
    prompt: "Score: "
    as: int
  - if: score >= 70
    then:
      - output: "Silver"
  - elif: score >= 90
    then:
      - output: "Gold"
    else:
      - output: "No medal"

tests:
  - name: a score of 95
    input: 95
    says: [Gold]
    never: [Silver, No medal]
    hints:
      - 95 is also more than 70. Is the second question ever asked?
      - Ask the harder question first.
      - Make the first diamond `score >= 90` and the second `score >= 70`. Then swap Gold and Silver.
  - name: a score of 75
    input: 75
    says: [Silver]
    never: [Gold, No medal]
    hints:
      - if_says: Gold
        then: Gold is too easy to win now. Does each Output still match its diamond?
      - The second diamond is the one for Silver.
  - name: exactly 90
    input: 90
    says: [Gold]
    never: [Silver, No medal]
    hints: 90 itself wins Gold, so the sign is `>=`.
  - name: exactly 70
    input: 70
    says: [Silver]
    never: [Gold, No medal]
    hints: 70 itself wins Silver, so the sign is `>=`.
  - name: a score of 69
    input: 69
    says: [No medal]
    never: [Gold, Silver]
