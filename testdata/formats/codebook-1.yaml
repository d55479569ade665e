# A made-up codebook of version 1, with every field. Every later release must read it, so it never changes.
version: 1
points:
  - id: dies-early
    name: Stops working after a few months
    polarity: negative

  - id: battery
    name: "Battery: life and charging"
    polarity: negative
    match: strict
    means: [The battery runs out quickly, Does not charge]
    keywords: [drains, power bank]
    examples:
      - It is flat again by lunchtime.
      - "Two hours on a full charge, no more."
    counter_examples:
      - They charged my card twice.

  - name: Easy to set up
    polarity: positive
