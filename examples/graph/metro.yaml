dialect: metro
version: 1
doc: Stations, and the tracks between them.
classes:
  - name: station
    fields:
      - {name: name, kind: string}
      - {name: tracks, kind: own, class: track, list: true}
  - name: track
    doc: It leaves the station that owns it.
    fields:
      - {name: to, kind: ref, class: station}
      - {name: minutes, kind: natural}
  - name: network
    fields:
      - {name: stations, kind: own, class: station, list: true}
