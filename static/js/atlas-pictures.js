// The picture and the meaning of each kind of mark, and the shape of an arrow. Lengths are pixels.
(() => {
  "use strict";

  // For each kind: its meaning, what is filled and what is drawn in line, in a box 18 across.
  const KINDS = {
    army: ["Your army", "M-4-7H7L4-3.5 7 0H-4z", "M-4.5-7.5v15"],
    march: ["March", "", "M-5.5-5-.5 0l-5 5M1-5l5 5-5 5"],
    invasion: ["Invasion", "M7-7 6.3-3-1 3.5-3.5 1 3-6.3z", "M-5.5-.5l6 6M-2.5 2.5-6 6"],
    intent: ["Being prepared", "M-3 6 0 2.5 3 6zM-2-3h4L0-.5z", "M-5-6.5H5M-5 6.5H5M-4-6.5C-4-1 4 1 4 6.5M4-6.5C4-1-4 1-4 6.5"],
    raid: ["Raid", "M0-8.5C1-4 6-3 6 2a6 5.5 0 0 1-12 0c0-2 1-4 2.5-5 0 1.5.5 2 1 2.5C-3-4-2-6.5 0-8.5zM0 1c-3 3-2 5 0 5s3-2 0-5z", ""],
    mission: ["Mission", "M0-2.6a2.6 2.6 0 1 0 .01 0z", "M-8 0Q0-9 8 0 0 9-8 0z"],
    spell: ["Spell", "M-1-7Q0 0 6 1 0 2-1 8-2 2-8 1-2 0-1-7zM5-8l.8 2.2L8-5l-2.2.8L5-2l-.8-2.2L2-5l2.2-.8z", ""],
    rule: ["Rule", "M-6 2.5-7.5-5-3.3-1.5 0-7 3.3-1.5 7.5-5 6 2.5zM-6 4H6v2H-6z", ""],
    guard: ["Protection", "M0-7 6-5C6 1 4 5 0 7.5z", "M0-7 6-5C6 1 4 5 0 7.5-4 5-6 1-6-5z"],
    defence: ["Defence", "M-5.5 7l1-8-1.5-1.5V-7h2.8v2h1.8v-2h2.8v2h1.8v-2H6v4.5L4.5-1l1 8H1.7V3.5a1.7 1.7 0 0 0-3.4 0V7z", ""],
    recruit: ["New troops", "M-7 7V0q0-5 5-7 5 2 5 7v7L-.8 5V2H1V.3h-6V2h1.8v3z", "M5.5-7v5M3-4.5h5"],
    envoy: ["Envoy", "M0-1a2 2 0 1 0 .01 0z", "M-7-4.5H7v9.5H-7zM-7-4.5 0 1l7-5.5"],
    battle: ["Battle", "M7-7 6.5-4-2 3.5-3.5 2 4-6.5zM-7-7-6.5-4 2 3.5 3.5 2-4-6.5z", "M-5.5.5l5 5M-3 3-6 6M5.5.5l-5 5M3 3l3 3"],
    conquest: ["Conquest", "M-3-7C0-9 3-5 7-7v7C3 2 0-2-3 0z", "M-3.5-7.5V6M-7 6.5H1"],
    threat: ["Threat", "M0-8 8 6H-8zM-1-3l.3 5H.7L1-3zM-1 3v2h2V3z", ""],
    ally: ["Ally", "", "M-3-4.5a4.5 4.5 0 1 0 .01 0zM3-4.5a4.5 4.5 0 1 0 .01 0z"],
    promise: ["Promise", "M0-7.5a5 5 0 1 0 .01 0zM0-4.5a2 2 0 1 0 .01 0zM-3.8 2.3-.6 3.6-2.2 8.5-3.5 6.3-6 6.8zM3.8 2.3.6 3.6 2.2 8.5 3.5 6.3 6 6.8z", ""],
    temple: ["Temple", "M0-8 7.5-3h-15zM-6-2h2.4v6.5H-6zM-1.2-2h2.4v6.5h-2.4zM3.6-2H6v6.5H3.6zM-7.5 5.5h15v2h-15z", ""],
    mischief: ["Mischief", "M0-7.5C-9-7.5-8 2-4 3v4h8V3C8 2 9-7.5 0-7.5zM-2.8-3.3a1.8 1.8 0 1 0 .01 0zM2.8-3.3a1.8 1.8 0 1 0 .01 0zM0 1l-1 2.2h2z", ""],
    night: ["By night", "M2-7.5A7.7 7.7 0 1 0 7.5 3 6.3 6.3 0 0 1 2-7.5z", ""],
    build: ["Building", "M-1.5-8 7 .5 4 3.5-4.5-5z", "M.5-1.5-6.5 6.5"],
    dragon: ["Dragon", "M0-5l1.5 3.5C3-5 5-7 8.5-7 7-4 7-1 8 2 6 .5 4.5 1 4 3L1.5 2 0 8.5-1.5 2-4 3C-4.5 1-6 .5-8 2-7-1-7-4-8.5-7-5-7-3-5-1.5-1.5z", ""],
  };
  // Half the width of the shaft at its broadest. Any other kind travels by a dotted line.
  const BREADTH = { march: 3, invasion: 5, intent: 4.5, raid: 3, threat: 4, conquest: 4, battle: 4 };
  const STEPS = 12; // to each province of the way

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function picture(kind) {
    const [, solid, line] = KINDS[kind];
    const parts = [shape("path", { class: "solid", d: solid }), shape("path", { class: "line", d: line })];
    return shape("svg", { viewBox: "-9 -9 18 18", "aria-hidden": "true" }, ...parts);
  }

  // Points along a curve that passes near each stop. A way with no stop between its ends is bowed.
  function curve(stops, bow) {
    const [[ax, ay], [bx, by]] = [stops[0], stops.at(-1)];
    const bends = stops.length > 2 ? stops.slice(1, -1) : [[(ax + bx) / 2 + (by - ay) * bow, (ay + by) / 2 - (bx - ax) * bow]];
    const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    const points = [stops[0]];
    bends.forEach((bend, index) => {
      const from = points.at(-1);
      const to = index + 1 < bends.length ? between(bend, bends[index + 1]) : stops.at(-1);
      for (let step = 1; step <= STEPS; step++) {
        const t = step / STEPS;
        points.push([0, 1].map((axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bend[axis] + t * t * to[axis]));
      }
    });
    return points;
  }

  // The length of a line of points, and a function for the point so far along it and so far to its side.
  function measure(points) {
    const reached = [0];
    points.slice(1).forEach(([x, y], index) => reached.push(reached[index] + Math.hypot(x - points[index][0], y - points[index][1])));
    const at = (distance, aside = 0) => {
      const index = Math.min(Math.max(reached.findLastIndex((each) => each <= distance), 0), points.length - 2);
      const [[ax, ay], [bx, by]] = [points[index], points[index + 1]];
      const span = reached[index + 1] - reached[index] || 1;
      const [dx, dy, along] = [(bx - ax) / span, (by - ay) / span, distance - reached[index]];
      return [ax + dx * along - dy * aside, ay + dy * along + dx * aside];
    };
    return { length: reached.at(-1), at };
  }

  const trace = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(" ")}`;

  // An arrow that swells from its tail to a barbed head. `grown` is the share of it that is drawn.
  function arrow(kind, { length, at }, grown = 1) {
    const tip = (length - Math.min(8, length / 8)) * grown;
    const steps = Math.max(8, Math.round(tip / 10));
    const shares = Array.from({ length: steps + 1 }, (_, step) => step / steps);
    if (!BREADTH[kind]) return trace(shares.map((share) => at(tip * share)));
    const breadth = Math.min(BREADTH[kind], tip / 7);
    const neck = tip - Math.min(breadth * 2 + 6, tip / 2);
    const side = (sign) => [
      ...shares.map((share) => at(neck * share, sign * breadth * (0.2 + 0.8 * share))),
      at(neck - breadth * 0.7, sign * (breadth * 1.7 + 3)),
    ];
    return `${trace([...side(1), at(tip), ...side(-1).reverse()])}z`;
  }

  Object.assign((window.atlasParts ??= {}), { KINDS, BREADTH, shape, picture, curve, measure, arrow });
})();
