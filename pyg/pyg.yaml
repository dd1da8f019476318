dialect: pyg
version: 1
doc: The abstract framework of the IR.
header: pyg/classes.h
first_id: 1
classes:
  - name: azot
    abstract: true
    syntax: "notes annotes"
    doc: Anything that can be annotated.
    fields:
      - {name: annotes, kind: own, class: annote, list: true}

  # Annotations

  - name: annote
    extends: azot
    abstract: true
    doc: >
      Extra information on an object. One that changes what the program does has the property
      `affects_meaning`.
  - name: generic_annote
    extends: annote
    syntax: "form note(name, bricks)"
    doc: An annotation that needs no class of its own.
    fields:
      - {name: name, kind: string}
      - {name: bricks, kind: own, class: named_brick, list: true}
  - name: comment_annote
    short: comment
    extends: annote
    syntax: "form comment(text)"
    doc: A comment of the source.
    fields:
      - {name: text, kind: string, doc: Without its delimiters.}
      - {name: placement, kind: enum, values: [before, beside, after, at_end], default: before,
         doc: "`beside` ends the object's line; `at_end` is the last thing inside it."}
      - {name: is_line_comment, kind: boolean, default: false}
  - name: pragma_annote
    short: pragma
    extends: annote
    syntax: "form pragma(text)"
    properties: [affects_meaning]
    doc: >
      A directive before the statement or definition that carries it. One that applies to nothing
      after it is carried by an `eval_statement` of one `mark_instruction`.
    fields:
      - {name: text, kind: string, doc: "What follows `#pragma`."}

  - name: named_brick
    abstract: true
    doc: One value of a generic annotation.
    fields:
      - {name: name, kind: string}
  - name: integer_brick
    extends: named_brick
    syntax: "form integer_brick(name, value)"
    fields:
      - {name: value, kind: integer, big: true}
  - name: string_brick
    extends: named_brick
    syntax: "form string_brick(name, value)"
    fields:
      - {name: value, kind: string}
  - name: bits_brick
    extends: named_brick
    syntax: "form bits_brick(name, value)"
    fields:
      - {name: value, kind: bits}
  - name: reference_brick
    extends: named_brick
    syntax: "form reference_brick(name, value)"
    fields:
      - {name: value, kind: ref}
  - name: owning_brick
    extends: named_brick
    syntax: "form owning_brick(name, value)"
    fields:
      - {name: value, kind: own}

  # Types and symbols

  - name: sto
    extends: azot
    abstract: true
    syntax: "name name"
    doc: What a symbol table holds. Names need not be unique.
    fields:
      - {name: name, kind: string, default: ""}
      - {name: file, kind: string, optional: true, position: true}
      - {name: line, kind: natural, default: 0, position: true}
      - {name: column, kind: natural, default: 0, position: true}
      - {name: origin, kind: enum, values: [user, system, builtin, implicit], default: user,
         doc: "Who first declared it: the program, a system header, the compiler, or a mere use."}

  - name: type
    extends: sto
    abstract: true
  - name: void_type
    extends: type
    immutable: true
  - name: qualified_type
    extends: type
    immutable: true
    syntax: "form qualified(base); name none; through base;
             label '{base}{is_const? const}{is_volatile? volatile}{is_restrict? restrict}{is_atomic? _Atomic}{others? }{others}'"
    doc: A type with facts about storage. Values have unqualified types.
    fields:
      - {name: base, kind: ref, class: type}
      - {name: is_const, kind: boolean, default: false}
      - {name: is_volatile, kind: boolean, default: false}
      - {name: is_restrict, kind: boolean, default: false}
      - {name: is_atomic, kind: boolean, default: false}
      - {name: others, kind: string, list: true, doc: "Users' own qualifiers, sorted."}
  - name: procedure_type
    extends: type
    abstract: true
    immutable: true
    fields:
      - {name: results, kind: ref, class: type, list: true, doc: Empty if it returns nothing.}
  - name: data_type
    extends: type
    abstract: true
    fields:
      - {name: bit_size, kind: integer, default: -1, doc: -1 while open or variable.}
      - {name: bit_alignment, kind: integer, default: -1, doc: -1 while open.}

  - name: symbol
    extends: sto
    abstract: true
    syntax: "type type"
    fields:
      - {name: type, kind: ref, class: type, optional: true, required: true,
         doc: Labels and registers have none.}
  - name: variable_symbol
    short: variable
    extends: symbol
    syntax: "form var"
    doc: Storage. A local with no definition is automatic.
    fields:
      - {name: definition, kind: ref, class: variable_definition, optional: true}
      - {name: is_thread_local, kind: boolean, default: false}
      - {name: min_alignment, kind: natural, default: 0, doc: In bits; 0 leaves it to the type.}
  - name: parameter_symbol
    short: parameter
    extends: variable_symbol
    syntax: "form param"
  - name: procedure_symbol
    extends: symbol
    syntax: "form proc"
    fields:
      - {name: definition, kind: ref, class: procedure_definition, optional: true}
  - name: code_label_symbol
    short: label
    extends: symbol
    syntax: "form label"
  - name: register_symbol
    short: register
    extends: symbol
    syntax: "form register"
    doc: Storage with no address, whose type is given at each use.

  - name: symbol_table
    short: table
    extends: azot
    syntax: "{types, symbols}"
    doc: The symbols and types of the scope that its owner opens.
    fields:
      - {name: types, kind: own, class: type, list: true}
      - {name: symbols, kind: own, class: symbol, list: true}

  # Files

  - name: file_set_block
    short: file_set
    extends: azot
    syntax: "form file_set {files}"
    doc: The root of a program.
    fields:
      - {name: information, kind: own, class: global_information_block, list: true}
      - {name: symbols, kind: own, class: symbol_table,
         doc: "What every file sees but other programs do not, such as interned types."}
      - {name: externals, kind: own, class: symbol_table, doc: Symbols with external linkage.}
      - {name: files, kind: own, class: file_block, list: true}
  - name: global_information_block
    short: information
    extends: azot
    abstract: true
    doc: Facts that hold for the whole file set.
  - name: dialect_information_block
    short: dialect_information
    extends: global_information_block
    fields:
      - {name: properties, kind: string, list: true, doc: "The dialect properties that hold, sorted."}
  - name: property_information_block
    short: property_information
    extends: global_information_block
    doc: Semantic properties that this file set gives to classes, beyond their schemas'.
    fields:
      - {name: entries, kind: own, class: class_properties, list: true}
  - name: class_properties
    fields:
      - {name: class_tag, kind: string}
      - {name: properties, kind: string, list: true}

  - name: szot
    extends: azot
    abstract: true
    doc: A part of the program's text.
    fields:
      - {name: file, kind: string, optional: true, position: true}
      - {name: line, kind: natural, default: 0, position: true}
      - {name: column, kind: natural, default: 0, position: true}
  - name: file_block
    extends: szot
    syntax: "form file(name) {symbols} in {definitions}"
    fields:
      - {name: name, kind: string, doc: The source file.}
      - {name: symbols, kind: own, class: symbol_table}
      - {name: definitions, kind: own, class: definition_block}
      - {name: language, kind: string, default: "", doc: "The front end that read it, such as `c`."}
      - {name: sources, kind: string, optional: true, position: true,
         doc: "The user's files that it was read from, with hashes, until a pass changes its code."}
      - {name: macros, kind: string, optional: true, position: true,
         doc: "Words that would be replaced if they were added to those files. One that takes
               arguments ends in `(`."}
  - name: definition_block
    extends: szot
    syntax: "{items}"
    fields:
      - {name: items, kind: own, class: szot, list: true,
         doc: "Definitions, and in a file a dialect's declarations, in source order."}
  - name: definition
    extends: szot
    abstract: true
    syntax: "label '{symbol}#def'"
    fields:
      - {name: symbol, kind: ref, class: symbol}
      - {name: is_system, kind: boolean, default: false, doc: It stands in a system header.}
  - name: variable_definition
    extends: definition
    syntax: "form define(symbol, initializer)"
    doc: Static storage, zero unless initialized.
    fields:
      - {name: initializer, kind: own, class: value_block, optional: true, deferred: true}
  - name: procedure_definition
    short: procedure
    extends: definition
    syntax: "form procedure(symbol, parameters) {symbols} in {body}"
    fields:
      - {name: symbols, kind: own, class: symbol_table, deferred: true,
         doc: "Parameters, labels, and the locals of the outermost block."}
      - {name: parameters, kind: ref, class: parameter_symbol, list: true, deferred: true}
      - {name: definitions, kind: own, class: definition_block, optional: true, deferred: true,
         doc: Static locals of any block and nested procedures.}
      - {name: body, kind: own, class: cfo, deferred: true}

  - name: value_block
    extends: szot
    abstract: true
    syntax: "type type"
    doc: The first value of some storage.
    fields:
      - {name: type, kind: ref, class: type}

  # Code

  - name: cfo
    extends: szot
    abstract: true
    doc: A piece of executable code, in any of three forms.
  - name: statement_list
    extends: cfo
    syntax: "{statements} when is_braced; => statements when !is_braced"
    fields:
      - {name: statements, kind: own, class: statement, list: true}
      - {name: is_braced, kind: boolean, default: false, doc: The source put it in a block.}
  - name: instruction_list
    extends: cfo
    syntax: "form instructions {instructions}"
    fields:
      - {name: instructions, kind: own, class: instruction, list: true}
  - name: cfg
    extends: cfo
    syntax: "form cfg {nodes}"
    fields:
      - {name: nodes, kind: own, class: cfg_node, list: true}
      - {name: start, kind: ref, class: cfg_node, optional: true, doc: Absent only with no nodes.}
      - {name: exit, kind: ref, class: cfg_node, optional: true,
         doc: After this node control leaves the graph as it would leave a list.}
  - name: cfg_node
    extends: szot
    abstract: true
    syntax: "label 'node'; form cfg_node {body}"
    fields:
      - {name: body, kind: own, class: cfo}
  - name: statement
    extends: szot
    abstract: true
  - name: instruction
    extends: szot
    abstract: true
    syntax: "type type"
    doc: >
      An operation. Its source operands are the instructions that it owns, in the order of its
      fields. Its first result is the operand of the instruction or statement that owns it.
    fields:
      - {name: type, kind: ref, class: type, optional: true, required: true,
         doc: Of the first result; absent for stores and control.}
      - {name: destinations, kind: ref, class: symbol, list: true,
         doc: "The variables or registers that receive the results, in order."}
