dialect: ledger
version: 3
requires: [suif]
classes:
  - name: entry
    extends: annote
    syntax: "form entry(title)"
    properties: [audited, no_side_effects]
    fields:
      - {name: title, kind: string}
      - {name: flag, kind: boolean, default: true}
      - {name: colour, kind: enum, values: [red, green, blue], default: green}
      - {name: size, kind: natural, default: 7}
      - {name: weight, kind: integer, default: -1, big: true}
      - {name: remark, kind: string, optional: true, default: none given}
      - {name: needed, kind: string, optional: true, required: true}
      - {name: blob, kind: bits, optional: true}
      - {name: link, kind: ref, optional: true}
      - {name: child, kind: own, class: entry, optional: true}
      - {name: flags, kind: boolean, list: true}
      - {name: colours, kind: enum, values: [red, green, blue], list: true}
      - {name: sizes, kind: natural, list: true}
      - {name: weights, kind: integer, list: true}
      - {name: remarks, kind: string, list: true}
      - {name: blobs, kind: bits, list: true}
      - {name: links, kind: ref, class: azot, list: true}
      - {name: children, kind: own, class: entry, list: true}
      - {name: file, kind: string, optional: true, position: true}
      - {name: line, kind: natural, default: 0, position: true}
      - {name: column, kind: natural, default: 0, position: true}
      - {name: offset, kind: integer, default: 0, position: true}
  - name: vault
    extends: entry
    fields:
      - {name: contents, kind: own, class: entry, list: true, deferred: true}
      - {name: uses, kind: ref, list: true, deferred: true}
      - {name: keeper, kind: ref, optional: true, deferred: true}
      - {name: lid, kind: own, optional: true, deferred: true}
  - name: slip
    fields:
      - {name: bearer, kind: ref, class: variable_symbol}
      - {name: seal, kind: own, class: entry, deferred: true}
  - name: wide_entry
    extends: entry
    fields:
      - {name: f0, kind: natural, default: 0}
      - {name: f1, kind: natural, default: 0}
      - {name: f2, kind: natural, default: 0}
      - {name: f3, kind: natural, default: 0}
      - {name: f4, kind: natural, default: 0}
      - {name: f5, kind: natural, default: 0}
      - {name: f6, kind: natural, default: 0}
      - {name: f7, kind: natural, default: 0}
      - {name: f8, kind: natural, default: 0}
      - {name: f9, kind: natural, default: 0}
      - {name: f10, kind: natural, default: 0}
      - {name: f11, kind: natural, default: 0}
      - {name: f12, kind: natural, default: 0}
      - {name: f13, kind: natural, default: 0}
      - {name: f14, kind: natural, default: 0}
      - {name: f15, kind: natural, default: 0}
      - {name: f16, kind: natural, default: 0}
      - {name: f17, kind: natural, default: 0}
      - {name: f18, kind: natural, default: 0}
      - {name: f19, kind: natural, default: 0}
      - {name: f20, kind: natural, default: 0}
      - {name: f21, kind: natural, default: 0}
      - {name: f22, kind: natural, default: 0}
      - {name: f23, kind: natural, default: 0}
      - {name: f24, kind: natural, default: 0}
      - {name: f25, kind: natural, default: 0}
      - {name: f26, kind: natural, default: 0}
      - {name: f27, kind: natural, default: 0}
      - {name: f28, kind: natural, default: 0}
      - {name: f29, kind: natural, default: 0}
      - {name: f30, kind: natural, default: 0}
      - {name: f31, kind: natural, default: 0}
      - {name: f32, kind: natural, default: 0}
      - {name: f33, kind: natural, default: 0}
      - {name: f34, kind: natural, default: 0}
      - {name: f35, kind: natural, default: 0}
      - {name: f36, kind: natural, default: 0}
      - {name: f37, kind: natural, default: 0}
      - {name: f38, kind: natural, default: 0}
      - {name: f39, kind: natural, default: 0}
      - {name: f40, kind: natural, default: 0}
      - {name: f41, kind: natural, default: 0}
      - {name: f42, kind: natural, default: 0}
      - {name: f43, kind: natural, default: 0}
      - {name: last_link, kind: ref, optional: true}
      - {name: last_children, kind: own, class: entry, list: true}
  - name: booked_statement
    extends: scope_statement
    properties: [behaves_as_base]
    fields:
      - {name: account, kind: ref, class: variable_symbol}
