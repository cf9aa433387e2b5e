// Sets the labels that label_script.py describes. The words are HTML, because a browser lays out
// SVG text again at every change of scale, which takes longer than all the rest of a zoom.
(() => {
  "use strict";

  const { shape } = window.atlasParts;
  const BATCH = 20; // labels that are set ahead of need in one task
  const RELEASED = 8; // squares that are let out in one task

  const SQUARE = 200; // pixels
  const OVERHANG = 60; // a label may reach so far out of its square, or a multiple of it
  const HALO = 4;

  const ruler = document.createElement("canvas").getContext("2d");
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const isWords = (kind) => !/^(symbol|army)/.test(kind);

  class Labels {
    constructor(holder, type, changes, cards, camera) {
      Object.assign(this, { holder, type, cards, camera, own: changes, tokens: new Set() });
      const style = getComputedStyle(holder);
      this.faces = { serif: style.getPropertyValue("--serif"), sans: style.getPropertyValue("--sans") };
      this.replace();
    }

    // Takes other changes to the land file's labels, or else the page's own. `show` then sets them.
    replace(changes) {
      const { type, holder } = this;
      for (const { layer } of this.tiers ?? []) layer.remove();
      clearTimeout(this.timer);
      this.labels = { ...type.labels };
      for (const [subject, [pieces, settings]] of Object.entries(changes ?? this.own)) {
        const [known, before] = type.labels[subject] ?? [[], []];
        this.labels[subject] = [[...known, ...pieces], settings.map((each, index) => each || before[index])];
      }
      this.tiers = type.scales.map((scale, index) => {
        const layer = Object.assign(document.createElement("div"), { className: "atlas-tier" });
        layer.dataset.from = scale;
        return { scale, index, layer, squares: {}, held: [], waiting: Object.keys(this.labels) };
      });
      holder.append(...this.tiers.map(({ layer }) => layer));
    }

    // The tier that suits a scale, on a sheet that may still be `drawn` at another.
    show(scale, drawn = scale) {
      const tier = this.tiers.findLast((each) => each.scale <= scale) ?? this.tiers[0];
      this.set(tier, Infinity);
      tier.layer.style.transform = `scale(${drawn / tier.scale})`;
      for (const each of this.tiers) each.layer.classList.toggle("shown", each === tier);
      this.shown = tier;
      this.release(0);
      this.prepare();
    }

    // A browser would lay out several screens of labels in one frame. So squares are held back, and
    // this lets out those that are in the window, and so many of the nearest besides.
    release(besides) {
      const { held, scale: own } = this.shown;
      const { x, y, width, height, scale } = this.camera;
      const outside = (middle, at, span) => Math.abs(middle - at * own) - (span * own) / scale / 2;
      const away = ({ west, north, side }) => Math.max(outside(west + side / 2, x, width), outside(north + side / 2, y, height)) - side / 2;
      held.sort((a, b) => away(a) - away(b));
      for (const { square } of held.splice(0, held.filter((each) => away(each) < 0).length + besides)) square.classList.remove("held");
    }

    // The scales on either side are set a little at a time, so that a zoom finds them ready.
    prepare() {
      clearTimeout(this.timer);
      const near = [1, -1, 2, -2].map((step) => this.tiers[this.shown.index + step]);
      const tier = near.find((each) => each?.waiting.length);
      if (!tier && !this.shown.held.length) return;
      const step = () => {
        if (this.shown.held.length) this.release(RELEASED);
        else if (!this.camera.moving) this.set(tier, BATCH);
        this.prepare();
      };
      this.timer = setTimeout(() => requestAnimationFrame(step), 20); // never two in a frame
    }

    // Where a token stands for the reader's troops, their count is not written too.
    yieldTo(provinces) {
      this.tokens = new Set(provinces.map(String));
      for (const badge of this.holder.querySelectorAll(".own")) badge.hidden = this.tokens.has(badge.dataset.of);
    }

    // The boxes of the names that are shown, at a scale of the map.
    boxes(scale) {
      const grown = scale / this.shown?.scale;
      return (this.shown?.names ?? []).map(([x, y, width, height]) => ({ x: x * grown, y: y * grown, across: (width * grown) / 2, down: (height * grown) / 2 - 3 }));
    }

    set(tier, most) {
      const { leading, gap, symbols } = this.type;
      const heightOf = (row) => Math.max(...row.map(([kind, , size]) => (isWords(kind) ? size * leading : size)));
      const widthOf = (row) => sum(row.map((piece) => piece[3] + gap)) - gap;
      for (const subject of tier.waiting.splice(0, most)) {
        const [pieces, settings] = this.labels[subject];
        const [east, south, ...letters] = settings[tier.index];
        if (!letters.length) continue;
        const rows = letters.map((row) => [...row].map((letter) => pieces[letter.charCodeAt() - 65]));
        const [x, y] = (this.cards[subject]?.heart ?? [0, 0]).map((each) => each * tier.scale);
        const height = sum(rows.map(heightOf));
        const { square, west, north } = this.square(tier, x + east, y + south, Math.max(height, ...rows.map(widthOf)) / 2);
        let top = y + south - height / 2;
        for (const row of rows) {
          let left = x + east - widthOf(row) / 2;
          const middle = top + heightOf(row) / 2;
          for (const [kind, text, size, width] of row) {
            if (text) square.append(this.words(subject, kind, text, size, width, left - west, middle - north));
            else square.firstChild.append(shape("path", { class: kind, d: `M${left - west + width / 2} ${middle - north}${symbols[kind.split(" ")[1]]}` }));
            if (this.cards[subject] && kind !== "army own") (tier.names ??= []).push([left + width / 2, middle, width, size]);
            left += width + gap;
          }
          top += heightOf(row);
        }
      }
    }

    // Labels are kept in squares, so that the browser can pass over those that are out of sight.
    // The few that reach far have larger squares of their own.
    square(tier, x, y, reach) {
      const overhang = Math.ceil((reach + HALO) / OVERHANG) * OVERHANG;
      const [west, north] = [x, y].map((each) => Math.floor(each / SQUARE) * SQUARE - overhang);
      if (!tier.squares[[west, north, overhang]]) {
        const square = Object.assign(document.createElement("div"), { className: "atlas-square held" });
        const side = SQUARE + 2 * overhang;
        square.style.cssText = `left:${west}px;top:${north}px;width:${side}px;height:${side}px`;
        square.append(shape("svg", { class: "map" }));
        tier.held.push({ square, west, north, side });
        tier.layer.append((tier.squares[[west, north, overhang]] = square));
      }
      return { square: tier.squares[[west, north, overhang]], west, north };
    }

    // Words fill the width that they were given, whatever the font: by spacing, or in smaller type.
    words(subject, kind, text, size, width, left, middle) {
      const span = Object.assign(document.createElement("span"), { className: kind, textContent: text });
      span.dataset.of = subject;
      let style = `margin:${middle - size / 2}px 0 0 ${left}px;width:${width}px;line-height:${size}px;`;
      if (isWords(kind)) {
        const manner = /seat|major|minor/.test(kind) ? "bold" : /water|area/.test(kind) ? "italic" : "";
        const face = this.faces[kind === "number" ? "sans" : "serif"];
        const font = `${manner} 100px ${face}`;
        if (font !== this.font) ruler.font = this.font = font;
        const ems = ruler.measureText(text).width / 100;
        const fitted = Math.min(size, Math.floor((2 * width) / (ems - 0.03 * text.length)) / 2);
        const spacing = (width - ems * fitted) / text.length;
        style += `font-size:${fitted}px;letter-spacing:${spacing.toFixed(2)}px`;
      }
      span.style.cssText = style;
      span.hidden = kind === "army own" && this.tokens.has(subject);
      return span;
    }
  }

  window.atlasParts.Labels = Labels;
})();
