# A class of each sort, each with a reference to something that nothing else uses.
dialect: zoo
requires: [timing]
classes:
  - name: traced_multiply
    extends: multiply
    properties: [behaves_as_base]
    fields:
      - {name: counter, kind: ref, class: variable_symbol}
  - name: unit_type
    extends: named_type
    properties: [behaves_as_base]
    fields:
      - {name: unit, kind: enum, values: [metre, second]}
      - {name: scale, kind: ref, class: variable_symbol}
  - name: shadowed_symbol
    extends: variable_symbol
    properties: [behaves_as_base]
    fields:
      - {name: shadow, kind: ref, class: variable_symbol}
      - {name: mask, kind: bits}
  - name: cost_annote
    extends: annote
    properties: [affects_meaning]
    fields:
      - {name: cycles, kind: integer}
      - {name: model, kind: ref, class: variable_symbol}
  - name: hint_annote
    extends: annote
    fields:
      - {name: words, kind: string, list: true}
  - name: guarded_statement
    extends: scope_statement
  - name: saturating_multiply
    extends: multiply
  - name: money_type
    extends: integer_type

  - name: unless_statement
    extends: statement
    spelling: {c: "if (!$condition) $body"}
    fields:
      - {name: condition, kind: own, class: instruction}
      - {name: body, kind: own, class: cfo}
  - name: clamp
    extends: unary_arithmetic_instruction
    spelling: {c: "$operand > $limit ? $limit : $operand"}
    rules:
      - {forbid: call_instruction}
    fields:
      - {name: limit, kind: integer}
  - name: quad_type
    extends: integer_type
    spelling: {c: long long}
