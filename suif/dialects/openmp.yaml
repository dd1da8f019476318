dialect: openmp
version: 1
doc: >
  OpenMP for any language. A directive is an annotation of the statement that it applies to. One that
  stands alone, such as `barrier`, is carried as a pragma is. Directives that have no kind here stay
  pragmas.
requires: [suif]
prefix: suif_omp
header: suif/openmp_classes.h
first_id: 288
classes:
  - name: omp_directive
    short: directive
    extends: annote
    syntax: "form omp(kind, clauses)"
    properties: [affects_meaning]
    fields:
      - {name: kind, kind: enum,
         values: [parallel, for, parallel_for, sections, parallel_sections, section, single, master,
                  critical, atomic, barrier, flush, ordered, threadprivate]}
      - {name: clauses, kind: own, class: omp_clause, list: true}
      - {name: name, kind: string, optional: true, doc: Of a critical section.}
      - {name: variables, kind: ref, class: variable_symbol, list: true,
         doc: Of `flush` and `threadprivate`.}
      - {name: is_in_source, kind: boolean, default: false, doc: "It was read, not added by a pass."}
      - {name: rewriting, kind: string, optional: true,
         doc: "What its pass changed in the code so that it is right there, in words."}
  - name: omp_clause
    short: clause
    extends: azot
    syntax: "form private(items) when kind = private;
             form firstprivate(items) when kind = firstprivate;
             form lastprivate(items) when kind = lastprivate;
             form shared(items) when kind = shared; form copyin(items) when kind = copyin;
             form copyprivate(items) when kind = copyprivate;
             form reduction(operator, items) when kind = reduction;
             form default(choice) when kind = default;
             form schedule(choice, value) when kind = schedule; form if(value) when kind = if;
             form num_threads(value) when kind = num_threads;
             form collapse(value) when kind = collapse; form nowait when kind = nowait;
             form clause(kind)"
    fields:
      - {name: kind, kind: enum,
         values: [private, firstprivate, lastprivate, shared, default, reduction, copyin, copyprivate,
                  if, num_threads, schedule, collapse, nowait, ordered, read, write, update, capture]}
      - {name: items, kind: own, class: omp_item, list: true}
      - {name: operator, kind: enum, default: none,
         values: [none, add, subtract, multiply, and, or, xor, logical_and, logical_or, minimum,
                  maximum, equivalent, not_equivalent]}
      - {name: choice, kind: enum, default: unset,
         values: [unset, shared, none, private, static, dynamic, guided, auto, runtime],
         doc: Of `default` and `schedule`.}
      - {name: value, kind: own, class: instruction, optional: true,
         doc: "A condition, a count or a chunk's size."}
  - name: omp_item
    short: item
    extends: azot
    syntax: "bare variable; form section(variable, first, count)"
    doc: A variable of a clause, or a section of the array that it is or points to.
    fields:
      - {name: variable, kind: ref, class: variable_symbol}
      - {name: first, kind: own, class: instruction, optional: true}
      - {name: count, kind: own, class: instruction, optional: true}
