// Draws marks over the atlas, in a layer of their own. kingdoms/atlas/marks.py says what a mark is.
(() => {
  "use strict";

  const { KINDS, BREADTH, shape, picture, curve, measure, arrow, Stairs } = window.atlasParts;

  // Lengths are pixels.
  const SIZE = 26; // of a pin, as in atlas-marks.css
  const THUMB = 22; // how far from a pin's middle a finger still touches it
  const CLEAR = 7; // round the middle of a province, which is left for picking it
  const GROWING = 700; // milliseconds
  // Where a pin may stand from the middle of its province, best first. The name is at the sides.
  const FAN = [24, 33, 44, 56].flatMap((radius) => {
    const places = 2 * Math.round(radius / 5);
    const angles = Array.from({ length: places }, (_, step) => (step * 2 * Math.PI) / places);
    const spots = angles.map((angle) => [Math.sin(angle) * radius, -Math.cos(angle) * radius]);
    return spots.sort((a, b) => Math.round(Math.abs(a[0]) - Math.abs(b[0])) || a[1] - b[1]);
  });
  const ALONG = [0.45, 0.35, 0.55, 0.25, 0.65];

  const make = (tag, className) => Object.assign(document.createElement(tag), { className });
  const meets = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;

  function pin({ kind, text }, tag = "span") {
    const made = make(tag, `atlas-pin ${kind}${text ? " worded" : ""}`);
    made.append(picture(kind), text ?? "");
    return made;
  }

  // One mark: a pin, an arrow, or both.
  class Drawn {
    constructor(mark, hue) {
      const { kind, key, tone, text, origin, province } = (this.mark = mark);
      const label = mark.label || KINDS[kind][0];
      this.travels = Boolean(origin) && origin !== province;
      this.across = (text ? (kind === "army" ? 23 : 27) + 8 * String(text).length : SIZE) / 2 + 1;
      // The greatest armies choose their places first, so that a new order never moves a token. A team-mate's choose last.
      this.rank = kind === "army" ? -1 - (parseInt(text) || 0) : Number(tone === "team");
      this.down = SIZE / 2 + 1;
      if (this.travels) {
        this.arrow = shape("path", { class: `${BREADTH[kind] ? "arrow" : "trail"} ${kind}` });
        this.rings = shape("path", { class: `stair-rings ${kind}` });
      }
      if (key || text || !this.travels || !["march", "invasion"].includes(kind)) {
        this.pin = Object.assign(pin(mark, key ? "button" : "span"), { title: label });
        this.stem = shape("path", { class: "stem" });
      }
      this.element = this.pin ?? this.arrow;
      this.element.setAttribute(key ? "type" : "role", key ? "button" : "img");
      this.element.setAttribute("aria-label", label);
      Object.assign(this.element.dataset, { markKind: kind, markKey: key ?? "" });
      this.parts = [this.arrow, this.rings, this.stem, this.pin].filter(Boolean);
      for (const part of this.parts) {
        if (tone) part.dataset.tone = tone;
        if (hue !== undefined) part.classList.add(`hue-${hue}`);
      }
    }

    grow() {
      this.pin?.classList.add("arriving");
      if (!this.arrow) return;
      const start = performance.now();
      const step = () => {
        this.grown = 1 - (1 - Math.min((performance.now() - start) / GROWING, 1)) ** 2;
        this.drawArrow();
        if (this.grown < 1 && this.arrow.isConnected) requestAnimationFrame(step);
      };
      step();
    }

    drawArrow() {
      if (!this.legs) return;
      const reached = (this.grown ?? 1) * this.legs.length;
      const outline = this.legs.map((leg, index) => (reached > index ? arrow(this.mark.kind, leg, Math.min(reached - index, 1)) : "")).join("");
      if (outline !== this.outline) this.arrow.setAttribute("d", (this.outline = outline));
    }

    // Stands in the best free spot: near, and off stairs, names and middles. A stem leads to what it belongs to.
    stand([x, y], spots, room) {
      const { across, down } = this;
      const near = (box) => Math.abs(box.x - x) < 120 && Math.abs(box.y - y) < 100;
      const [pins, stairs, hearts, names] = [room.pins, room.stairs, room.hearts, room.names].map((boxes) => boxes.filter(near));
      let [box, least] = [null, Infinity];
      for (const [index, [right, below]] of [...spots.map(([a, b]) => [a - x, b - y]), ...FAN].entries()) {
        const own = index < spots.length;
        let cost = own ? index : Math.hypot(right, below);
        if (cost >= least) break;
        const spot = { x: x + right, y: y + below, across, down, own };
        const hits = (other) => meets(spot, other);
        if (pins.some(hits)) continue;
        cost += (stairs.some(hits) ? 80 : 0) + (hearts.some(hits) ? 40 : 0) + (names.some(hits) ? 12 : 0);
        if (cost < least) [box, least] = [spot, cost];
      }
      this.crowded = !box;
      this.pin.classList.toggle("crowded", this.crowded);
      if (box) room.pins.push(box);
      this.box = box ??= { x, y, across, down, own: true };
      this.pin.style.left = `${Math.round(box.x - across + 1)}px`;
      this.pin.style.top = `${Math.round(box.y - down + 1)}px`;
      const share = 1 - 9 / Math.hypot(x - box.x, y - box.y);
      const stem = `M${box.x} ${box.y}l${(x - box.x) * share} ${(y - box.y) * share}`;
      this.stem.setAttribute("d", box.own ? "" : stem);
    }
  }

  class Marks {
    constructor(root, hueOf) {
      this.root = root;
      this.hueOf = hueOf;
      this.holder = root.querySelector(".atlas-marks");
      this.lines = this.holder.querySelector("svg");
      this.layers = new Map();
      this.cards = {};
    }

    get all() {
      return [...this.layers.values()].flat();
    }

    // A mark that has not changed keeps its elements, and so the focus.
    replace({ layer, marks, animate }) {
      const known = ({ kind, province, origin, via }) => KINDS[kind] && [province, origin ?? province, ...(via ?? [])].every((each) => this.cards[each]);
      const old = [...(this.layers.get(layer) ?? [])];
      const focused = this.holder.contains(document.activeElement) && document.activeElement;
      const moving = animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      this.layers.set(layer, (marks ?? []).filter(known).map((mark) => {
        const signature = JSON.stringify(mark);
        const index = old.findIndex((each) => each.signature === signature);
        if (index >= 0) return old.splice(index, 1)[0];
        const drawn = Object.assign(new Drawn(mark, this.hueOf(mark.kingdom)), { signature });
        if (drawn.stem) this.lines.prepend(drawn.stem);
        if (drawn.arrow) this.lines.append(drawn.rings, drawn.arrow);
        if (drawn.pin) this.holder.append(drawn.pin);
        if (moving) drawn.grow();
        return drawn;
      }));
      for (const part of old.flatMap((each) => each.parts)) part.remove();
      if (focused && !focused.isConnected) {
        const heir = this.all.find((each) => each.mark.key === focused.dataset.markKey);
        (heir?.pin ?? this.holder.closest(".atlas-window")).focus({ preventScroll: true });
      }
      this.labels.yieldTo(this.all.filter(({ mark }) => mark.kind === "army").map(({ mark }) => mark.province));
      this.select(this.selected);
      this.arrange(this.scale);
      this.explain();
    }

    select(key) {
      this.selected = key;
      for (const { mark, parts } of this.all) {
        for (const part of parts) part.classList.toggle("selected", Boolean(key) && mark.key === key);
      }
    }

    arrange(scale) {
      this.scale = scale;
      const all = this.all.sort((a, b) => a.rank - b.rank);
      if (!scale || !all.length) return;
      const heart = (province) => this.cards[province].heart.map((each) => each * scale);
      const hearts = Object.keys(this.cards).map(heart).map(([x, y]) => ({ x, y, across: CLEAR, down: CLEAR }));
      const stairs = new Stairs(this.stairTags, scale);
      const [room, roads] = [{ pins: [], stairs: stairs.tags, hearts, names: this.labels.boxes(scale) }, {}];
      for (const drawn of all) {
        const { kind, origin, via, province } = drawn.mark;
        if (drawn.travels) {
          const stops = [origin, ...(via ?? []).filter((each) => each !== origin && each !== province), province];
          const earlier = (roads[stops] = (roads[stops] ?? -1) + 1);
          const bow = (0.2 + 0.25 * (earlier >> 1)) * (earlier % 2 ? -1 : 1);
          const { legs, tags } = stairs.legs(stops, heart);
          drawn.legs = legs.map((leg) => measure(curve(leg, bow)));
          drawn.rings.setAttribute("d", Stairs.rings(tags));
          drawn.drawArrow();
        }
        if (!drawn.pin) continue;
        const way = drawn.legs?.at(-1);
        if (!way || !BREADTH[kind] || kind === "battle" || kind === "conquest") drawn.stand(heart(province), [], room);
        // A pin would hide a short arrow, and so stands beside it.
        else drawn.stand(way.at(way.length * 0.45), way.length < 80 ? [] : ALONG.map((share) => way.at(way.length * share)), room);
      }
    }

    // The mark that a touch at a point means. Beside a pin, the middle of a province wins if it is nearer.
    at([x, y], province, byFinger) {
      const away = ({ box }) => Math.hypot(Math.max(Math.abs(x - box.x) - box.across + box.down, 0), y - box.y);
      const [nearest] = this.all.filter((each) => each.mark.key && each.box && !each.crowded).sort((a, b) => away(a) - away(b));
      if (!nearest) return null;
      if (away(nearest) <= SIZE / 2 + 1) return nearest.mark;
      const [across, down] = this.cards[province]?.heart.map((each) => each * this.scale) ?? [Infinity, 0];
      return byFinger && away(nearest) < Math.min(THUMB, Math.hypot(x - across, y - down)) ? nearest.mark : null;
    }

    of(element) {
      return this.all.find((each) => each.pin?.contains(element));
    }

    explain() {
      const kinds = Object.keys(KINDS).filter((kind) => this.all.some((each) => each.mark.kind === kind));
      const entries = kinds.map((kind) => [{ kind }, KINDS[kind][0]]);
      if (this.layers.get("team")?.length) entries.push([{ kind: "march", tone: "team" }, "A team-mate’s draft"]);
      if (JSON.stringify(entries) === this.explained) return;
      this.explained = JSON.stringify(entries);
      const key = this.root.querySelector(".atlas-key");
      for (const entry of key.querySelectorAll(".of-mark")) entry.remove();
      key.prepend(...entries.map(([mark, meaning]) => {
        const entry = make("li", "of-mark");
        entry.append(pin(mark), meaning);
        if (mark.tone) entry.firstChild.dataset.tone = mark.tone;
        return entry;
      }));
    }
  }

  window.atlasParts.Marks = Marks;
})();
