// Colours the land by its owners, as turn_layers.py does, from the provinces' shapes in the land file.
(() => {
  "use strict";

  const { shape } = window.atlasParts;
  const HUES = 7; // as in colours.py
  const ROW = 2 ** 17; // more than twice the height of any map

  // The points of each ring of a path that geometry.py wrote, each as one number.
  function rings(data) {
    return data.split("M").slice(1).map((ring) => {
      const steps = ring.match(/-?\d+/g);
      const points = [];
      for (let at = 0, point = 0; at < steps.length; at += 2) points.push((point += steps[at] * ROW + Number(steps[at + 1])));
      return points;
    });
  }

  function written(point) {
    const x = Math.round(point / ROW);
    return `${x},${point - x * ROW}`;
  }

  // Each province's edge, cut into the stretches that have one province beyond them.
  function stretches(shapes) {
    const outlines = shapes.map((each) => [Number(each.dataset.province), rings(each.getAttribute("d"))]);
    const sides = new Map(); // the sum of the provinces on either side of each step, by its middle
    for (const [province, all] of outlines) {
      for (const ring of all) {
        for (let at = 1; at < ring.length; at++) {
          const middle = ring[at] + ring[at - 1];
          sides.set(middle, (sides.get(middle) ?? 0) + province);
        }
      }
    }
    return Object.fromEntries(outlines.map(([province, all]) => [province, all.flatMap((ring) => {
      const found = [];
      for (let at = 1, stretch; at < ring.length; at++) {
        const beyond = sides.get(ring[at] + ring[at - 1]) - province;
        if (stretch?.beyond !== beyond) found.push((stretch = { beyond, points: [ring[at - 1]] }));
        stretch.points.push(ring[at]);
      }
      return found;
    })]));
  }

  class Realms {
    // `powers` gives each owner's rank and, for a kingdom, its colour. `mates` are the reader's team-mates,
    // and `overlords` gives each vassal's.
    constructor(layer, shapes, cards, powers, mates, overlords = {}) {
      Object.assign(this, { layer, shapes, cards, powers, mates, overlords });
      this.drawn = new Map();
      this.count = 0;
    }

    // The path round some provinces taken together.
    outline(provinces) {
      this.stretches ??= stretches(this.shapes);
      const inside = new Set(provinces.map(Number));
      const loose = [...inside].flatMap((each) => this.stretches[each] ?? []).filter(({ beyond }) => !inside.has(beyond)).map(({ points }) => points);
      let data = "";
      while (loose.length) {
        const ring = [...loose.pop()];
        for (let end; (end = ring.at(-1)) !== ring[0]; ) {
          const index = loose.findIndex((line) => line[0] === end || line.at(-1) === end);
          if (index < 0) break;
          const [line] = loose.splice(index, 1);
          ring.push(...(line[0] === end ? line : [...line].reverse()).slice(1));
        }
        data += `M${ring.map(written).join(" ")}z`;
      }
      return data;
    }

    // Only a realm that has changed is drawn again. A province that is left out keeps its card's owner,
    // and a kingdom its colour.
    colour(owners, reader, colours, overlords = this.overlords) {
      this.colours = colours;
      const held = {};
      for (const [province, card] of Object.entries(this.cards)) {
        if (!card.sea) (held[owners?.[province] ?? card.owner] ??= []).push(province);
      }
      if (!this.drawn.size) this.layer.replaceChildren();
      for (const owner of new Set([...this.drawn.keys(), ...Object.keys(held)])) {
        const [before, provinces] = [this.drawn.get(owner), held[owner] ?? []];
        const look = `${this.colourOf(owner)}:${provinces}`;
        if (before?.look === look) continue;
        const outline = this.outline(provinces);
        const realm = this.realm(owner, outline);
        if (before) before.realm.replaceWith(realm);
        else this.layer.append(realm);
        this.drawn.set(owner, { look, realm });
        if (owner === reader) this.layer.ownerSVGElement.querySelector(".own-border").setAttribute("d", outline);
      }
      this.outlineDominions(held, overlords);
      if (this.mates.length) this.outlineTeam(this.mates.flatMap((mate) => held[mate] ?? []));
    }

    // An overlord's colour lies in stripes over its vassals' land, and in a band round it all.
    outlineDominions(held, overlords) {
      for (const each of this.layer.querySelectorAll(".dominion")) each.remove();
      for (const head of new Set(Object.values(overlords))) {
        const served = Object.keys(overlords).filter((each) => overlords[each] === head).flatMap((each) => held[each] ?? []);
        const [id, d] = [`dominion-drawn-${this.count++}`, this.outline([...(held[head] ?? []), ...served])];
        const tile = { id, width: 80, height: 80, patternUnits: "userSpaceOnUse", patternTransform: "rotate(-45)" };
        this.layer.append(shape(
          "g",
          { class: `dominion hue-${this.hue(head)}`, "data-overlord": head },
          shape("pattern", tile, shape("rect", { class: "stripe", width: 40, height: 80 })),
          shape("path", { d: this.outline(served), fill: `url(#${id})` }),
          shape("clipPath", { id: `${id}-clip` }, shape("path", { d })),
          shape("path", { class: "band", d, "clip-path": `url(#${id}-clip)` }),
          shape("path", { class: "frontier", d }),
        ));
      }
    }

    outlineTeam(provinces) {
      this.teamBorder ??= shape("path", { class: "team-border" });
      this.teamBorder.setAttribute("d", this.outline(provinces));
      this.layer.ownerSVGElement.querySelector(".own-border").before(this.teamBorder);
    }

    colourOf(owner) {
      return this.colours?.[owner] ?? this.powers[owner]?.[1];
    }

    hue(owner) {
      const colour = this.colourOf(owner);
      return colour === undefined ? undefined : colour % HUES;
    }

    realm(owner, d) {
      const [rank, colour] = [this.powers[owner]?.[0] ?? "area", this.colourOf(owner)];
      const frontier = shape("path", { class: "frontier", d });
      if (colour === undefined) return shape("g", { class: rank }, frontier);
      const id = `realm-drawn-${this.count++}`;
      const parts = [shape("clipPath", { id }, shape("path", { d })), shape("path", { class: "wash", d, "clip-path": `url(#${id})` })];
      if (colour >= HUES) {
        const turned = `rotate(${Math.floor(colour / HUES) * 50})`;
        const tile = { id: `${id}-hatch`, width: 50, height: 50, patternUnits: "userSpaceOnUse", patternTransform: turned };
        parts.push(shape("pattern", tile, shape("rect", { class: "hatch", width: 14, height: 50 })), shape("path", { d, fill: `url(#${id}-hatch)` }));
      }
      return shape("g", { class: `${rank} hue-${this.hue(owner)}` }, ...parts, frontier);
    }
  }

  window.atlasParts.Realms = Realms;
})();
