cases:
  - { name: ceil rounds up, evaluate: ceil(0.1), value: 1 }
  - { name: a quotient is a decimal, evaluate: 4 / 2, value: 2.0, valueType: decimal }
