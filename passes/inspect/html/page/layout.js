// Lays out a directed graph in layers, from the top down. An edge that crosses layers runs in a
// lane, which all such edges to one box share, so the lanes stay few.
"use strict";

/**
 * @typedef {{width: number, height: number, successors: number[], isLabel: boolean}} Box
 * @typedef {{width: number, height: number, x: number, layer: number, key: number, weight: number,
 *            above: Spot[], below: Spot[], beside: Spot | null}} Spot
 *   A box, or a lane's place in one layer. `x` is its middle.
 * @typedef {{from: number, port: number, x: number, y: number, isBack: boolean, path: string}} Edge
 */

const LAYER_GAP = 36,
  BOX_GAP = 20,
  LANE_GAP = 12,
  MARGIN = 24,
  SWEEPS = 6,
  MOST_SPOTS = 200_000;

/**
 * @param {Box[]} boxes
 * @returns {{order: number[], reached: number}} an order in which only the edges that close a cycle
 *   go back, and how many boxes at its end box 0 reaches
 */
function sortBoxes(boxes) {
  const finished = [],
    next = boxes.map(() => NONE);
  let reached = 0;
  for (let root = 0; root < boxes.length; root++) {
    if (next[root] !== NONE) continue;
    next[root] = boxes[root].successors.length;
    for (const stack = [root]; stack.length > 0;) {
      const at = stack[stack.length - 1];
      if (next[at] === 0) {
        finished.push(at);
        stack.pop();
        continue;
      }
      const successor = boxes[at].successors[--next[at]];
      if (next[successor] !== NONE) continue;
      next[successor] = boxes[successor].successors.length;
      stack.push(successor);
    }
    reached ||= finished.length;
  }
  return {order: finished.reverse(), reached};
}

/**
 * A box lies below those that lead on to it, and what follows a loop lies below the loop.
 * @param {Box[]} boxes @param {number[]} order @param {number[]} rank in that order
 * @returns {number[]}
 */
function assignLayers(boxes, order, rank) {
  const layer = boxes.map(() => 0),
    lastTail = boxes.map(() => NONE);
  for (const box of order) for (const successor of boxes[box].successors) lastTail[successor] = box;
  for (const box of order) {
    const followers = boxes[box].successors.flatMap(successor =>
      rank[successor] > rank[box]
        ? [successor]
        : lastTail[successor] === box
          ? boxes[successor].successors.filter(each => rank[each] > rank[box])
          : [],
    );
    for (const follower of followers) layer[follower] = Math.max(layer[follower], layer[box] + 1);
  }
  layer[1] = 1 + layer.reduce((most, each, box) => (box === 1 ? most : Math.max(most, each)), 0);
  return layer;
}

/** @param {Spot[]} spots @param {(spot: Spot) => number} value @returns {number} */
function weightedMean(spots, value) {
  let sum = 0,
    weight = 0;
  for (const spot of spots) {
    sum += value(spot) * spot.weight;
    weight += spot.weight;
  }
  return sum / weight;
}

class Layout {
  /** @param {Box[]} boxes of which 0 is the entry and 1 the exit */
  constructor(boxes) {
    this.boxes = boxes;
    const {order, reached} = sortBoxes(boxes),
      rank = boxes.map(() => 0);
    this.unreached = new Set(order.slice(0, order.length - reached));
    order.forEach((box, index) => (rank[box] = index));
    const layer = assignLayers(boxes, order, rank);

    this.layers = Array.from({length: layer[1] + 1}, () => /** @type {Spot[]} */ ([]));
    this.spotCount = 0;
    this.spots = boxes.map((box, index) =>
      this.addSpot(layer[index], box.width, box.height, rank[index]),
    );
    /** @type {Map<number, Spot[]>} by target, doubled and odd for edges back; outward from it */
    this.lanes = new Map();
    for (const box of order)
      for (const successor of boxes[box].successors)
        if (this.spotCount <= MOST_SPOTS) this.connect(box, successor);
    this.isTooLarge = this.spotCount > MOST_SPOTS;
    this.width = this.height = 0;
    /** @type {number[]} of each layer, and of one past the last */
    this.tops = [MARGIN];
    if (this.isTooLarge) return;
    this.untangle();
    this.spread();
  }

  /**
   * @param {number} layer
   * @param {number} width
   * @param {number} height
   * @param {number} key
   * @returns {Spot}
   */
  addSpot(layer, width, height, key) {
    const spot = {
      width,
      height,
      x: 0,
      layer,
      key,
      weight: width ? 1 : 2,
      above: [],
      below: [],
      beside: null,
    };
    this.layers[layer].push(spot);
    this.spotCount++;
    return spot;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {Spot[]} the part of its lane that an edge uses
   */
  lane(from, to) {
    const source = this.spots[from],
      target = this.spots[to],
      isBack = target.layer <= source.layer;
    const lane = this.lanes.get(2 * to + Number(isBack)) ?? [];
    const length = isBack ? source.layer - target.layer + 1 : target.layer - source.layer - 1;
    this.lanes.set(2 * to + Number(isBack), lane);
    while (lane.length < length) {
      const spot = this.addSpot(
        target.layer + (isBack ? lane.length : -lane.length - 1),
        0,
        0,
        target.key,
      );
      const last = lane.at(-1);
      if (!isBack) this.join(spot, last ?? target);
      else if (last) this.join(last, spot);
      else spot.beside = target;
      lane.push(spot);
    }
    return lane.slice(0, length);
  }

  /** @param {Spot} upper @param {Spot} lower */
  join(upper, lower) {
    upper.below.push(lower);
    lower.above.push(upper);
  }

  /** @param {number} from @param {number} to */
  connect(from, to) {
    const lane = this.lane(from, to),
      source = this.spots[from];
    if (this.spots[to].layer > source.layer) this.join(source, lane.at(-1) ?? this.spots[to]);
  }

  /** Sorts each layer by where its spots hang from. An edge back stays to the left of its loop. */
  untangle() {
    for (const layer of this.layers) {
      const wanted = new Map(
        layer.map(spot => [
          spot,
          spot.above.length > 0 ? weightedMean(spot.above, upper => upper.x) : this.spotCount,
        ]),
      );
      const place = (/** @type {Spot} */ spot) => wanted.get(spot.beside ?? spot) ?? 0;
      layer.sort((a, b) => place(a) - place(b) || a.key - b.key || a.width - b.width);
      layer.forEach((spot, index) => (spot.x = index));
    }
  }

  spread() {
    for (const layer of this.layers) this.settle(layer, () => 0);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const isUp = sweep % 2 === 0;
      for (const layer of isUp ? [...this.layers].reverse() : this.layers) {
        this.settle(layer, spot => {
          const near = isUp ? spot.below : spot.above;
          return near.length > 0 ? weightedMean(near, other => other.x) : spot.x;
        });
      }
    }
    this.alignLabels();
    const all = this.layers.flat();
    const left = all.reduce((least, spot) => Math.min(least, spot.x - spot.width / 2), Infinity);
    for (const spot of all) {
      spot.x = Math.round(spot.x + MARGIN - left);
      this.width = Math.max(this.width, spot.x + spot.width / 2 + MARGIN);
    }
    this.layers.forEach((layer, index) =>
      this.tops.push(
        this.tops[index] + layer.reduce((most, spot) => Math.max(most, spot.height), 0) + LAYER_GAP,
      ),
    );
    this.height = this.tops[this.layers.length];
  }

  /** A label is read with the box below it, so it stands over that, and all else gives way. */
  alignLabels() {
    const labels = new Set(
      this.spots.filter((spot, index) => this.boxes[index].isLabel && spot.below[0]?.width),
    );
    for (const label of labels) label.weight = 1e6;
    for (const layer of this.layers)
      this.settle(layer, spot => (labels.has(spot) ? spot.below[0] : spot).x);
  }

  /**
   * Puts spots as near as they can be to where they are wanted, in order and apart. Neighbours that
   * would collide move as one group.
   * @param {Spot[]} layer @param {(spot: Spot) => number} wanted
   */
  settle(layer, wanted) {
    const groups = /** @type {{sum: number, weight: number, count: number}[]} */ ([]),
      offsets = [0];
    layer.forEach((spot, index) => {
      const before = layer[index - 1];
      if (before) {
        const widths = before.width + spot.width;
        offsets.push(offsets[index - 1] + widths / 2 + (widths ? BOX_GAP : LANE_GAP));
      }
      const group = {
        sum: (wanted(spot) - offsets[index]) * spot.weight,
        weight: spot.weight,
        count: 1,
      };
      for (
        let last;
        (last = groups.at(-1)) && last.sum / last.weight > group.sum / group.weight;
        groups.pop()
      ) {
        group.sum += last.sum;
        group.weight += last.weight;
        group.count += last.count;
      }
      groups.push(group);
    });
    let index = 0;
    for (const {sum, weight, count} of groups)
      for (const past = index + count; index < past; index++)
        layer[index].x = sum / weight + offsets[index];
  }

  /** @param {number} from @param {number} port the index of its successor @returns {Edge} */
  edge(from, port) {
    const {successors} = this.boxes[from],
      source = this.spots[from],
      target = this.spots[successors[port]];
    const lane = this.lane(from, successors[port]).reverse(),
      isBack = target.layer <= source.layer;
    const aim = (/** @type {number} */ to) => (this.lane(from, to).at(-1) ?? this.spots[to]).x;
    const isCrossed = successors.length === 2 && aim(successors[0]) > aim(successors[1]);
    const share = ((isCrossed ? 1 - port : port) + 1) / (successors.length + 1);
    const start = {
      x: source.x + (share - 0.5) * source.width,
      y: this.tops[source.layer] + source.height,
    };
    const bottom = (/** @type {Spot} */ spot) => this.tops[spot.layer + 1] - LAYER_GAP;
    let x = start.x,
      y = bottom(source),
      path = `M${x} ${start.y}V${y}`;
    const curve = (/** @type {number} */ toX, /** @type {number} */ toY, bulge = 0) => {
      const middle = (y + toY) / 2 + bulge;
      path += `C${x} ${middle} ${toX} ${middle} ${(x = toX)} ${(y = toY)}`;
    };
    for (const spot of lane) {
      const [near, far] = isBack
        ? [bottom(spot), this.tops[spot.layer]]
        : [this.tops[spot.layer], bottom(spot)];
      curve(spot.x, near, near === y ? LAYER_GAP * 0.6 : 0);
      path += `V${(y = far)}`;
    }
    const reach = target.width / 4,
      landing = Math.max(target.x - reach, Math.min(x, target.x + reach));
    curve(landing, this.tops[target.layer] - 6, isBack ? -LAYER_GAP / 2 : 0);
    return {from, port, ...start, isBack, path: `${path}v6`};
  }
}
