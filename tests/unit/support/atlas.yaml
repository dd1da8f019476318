dialect: atlas
doc: "A map of places, for testing zot away from compilers. */ must not end a comment??/"
first_id: 1000
classes:
  - name: place
    abstract: true
    fields:
      - {name: name, kind: string}
      - {name: file, kind: string, optional: true, position: true}
      - {name: line, kind: natural, default: 0, position: true}
      - {name: roads, kind: ref, class: place, list: true}
  - name: region
    extends: place
    doc: "Holds other places. */ must not end a comment??/"
    fields:
      - {name: capital, kind: own, class: town, optional: true}
      - {name: parts, kind: own, class: place, list: true}
  - name: town
    extends: place
    properties: [inhabited]
    fields:
      - {name: people, kind: integer, default: -1}
      - {name: debt, kind: integer, big: true, default: 0}
      - {name: climate, kind: enum, values: [dry, wet, cold], default: wet}
      - {name: is_walled, kind: boolean, default: false}
      - {name: motto, kind: string, default: "none \"yet\""}
      - {name: flag, kind: bits, optional: true}
      - {name: twin, kind: ref, class: town, optional: true}
      - {name: years, kind: natural, list: true}
  - name: village
    extends: town
    properties: [behaves_as_base]
  - name: ruin
    extends: town
  - name: bridge
    extends: place
    immutable: true
    fields:
      - {name: register, kind: ref, class: place}
      - {name: context, kind: natural, default: 7}
