// The stairs between the surface and the under-dark, whose tags under_dark.py places. Lengths are pixels.
(() => {
  "use strict";

  const RING = 2.5; // between a tag and the line round it
  const LEAST = 34; // of a leg that ends or begins at a tag; any shorter could not be seen as an arrow
  const STRETCH = 2; // times its length, beyond which a leg would leave its province

  const away = ([x, y], tag) => Math.hypot(x - tag.x, y - tag.y);

  class Stairs {
    constructor(tags, scale) {
      this.tags = tags.map(([province, beyond, deep, box]) => {
        const [left, top, right, bottom] = box.map((each) => each * scale);
        return { province, beyond, deep, x: (left + right) / 2, y: (top + bottom) / 2, across: (right - left) / 2, down: (bottom - top) / 2 };
      });
      this.deep = new Set(this.tags.filter((tag) => tag.deep).map((tag) => tag.province));
    }

    // A way through some provinces, as legs that each keep to one level, and the tags at which they break.
    legs(stops, heart) {
      const [legs, tags] = [[[heart(stops[0])]], []];
      stops.slice(1).forEach((to, index) => {
        const from = stops[index];
        if (this.deep.has(from) === this.deep.has(to)) return legs.at(-1).push(heart(to));
        const [near, far] = this.between(from, to, heart);
        legs.at(-1).push(edge(near, heart(from)));
        legs.push([edge(far, heart(to)), heart(to)]);
        tags.push(near, far);
      });
      if (tags.length) {
        lengthen(legs[0], 0, 1);
        lengthen(legs.at(-1), 1, 0);
      }
      return { legs, tags };
    }

    // Both ends of the stair that joins two provinces or, if none does, of that which is least out of the way.
    between(from, to, heart) {
      const ends = this.tags
        .filter((tag) => tag.deep === this.deep.has(from))
        .map((near) => [near, this.tags.find((far) => far.province === near.beyond && far.beyond === near.province)]);
      const detour = ([near, far]) => (near.province === from && far.province === to ? 0 : away(heart(from), near) + away(heart(to), far));
      return ends.sort((a, b) => detour(a) - detour(b))[0];
    }

    static rings(tags) {
      return tags.map(({ x, y, across, down }) => `M${x - across - RING} ${y - down - RING}h${2 * (across + RING)}v${2 * (down + RING)}H${x - across - RING}z`).join("");
    }
  }

  // On the ring round a tag, and on the side that faces a point.
  const edge = (tag, [, y]) => [tag.x, tag.y + Math.sign(y - tag.y) * (tag.down + RING)];

  // Moves the loose end of a short leg further from the end that is fixed.
  function lengthen(leg, loose, fixed) {
    if (leg.length > 2) return;
    const [from, to] = [leg[fixed], leg[loose]];
    const times = Math.min(Math.max(LEAST / Math.hypot(to[0] - from[0], to[1] - from[1]), 1), STRETCH);
    leg[loose] = from.map((each, axis) => each + (to[axis] - each) * times);
  }

  window.atlasParts.Stairs = Stairs;
})();
