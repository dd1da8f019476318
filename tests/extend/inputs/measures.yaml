dialect: measures
version: 1
requires: [suif]
classes:
  - name: gap
    extends: binary_arithmetic_instruction
    properties: [no_side_effects, commutative]
    doc: How far apart two numbers are.
  - name: unless
    extends: if_statement
