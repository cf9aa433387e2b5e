// Plays, pauses and steps through numbered pictures, for a turn's map and for the time-lapse.
(() => {
  "use strict";

  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const DRAG_REST = 120; // milliseconds for which a slider must rest before a turn is fetched

  // `show(index, animate)` draws a picture, and `lasts(index)` says for how many milliseconds.
  // The picture at `last` is the one on which playing rests.
  class Player {
    constructor(root, { show, lasts }) {
      Object.assign(this, { root, show, lasts, index: 0, last: 0, playing: false, labels: new Map(), labelled: null });
      this.atlas = root.querySelector("[data-atlas]");
      this.caption = root.querySelector("[data-caption]");
      const actions = {
        back: () => this.go(this.index ? this.index - 1 : this.last),
        forward: () => this.go(this.index < this.last ? this.index + 1 : 0, true),
        toggle: () => (this.playing ? this.pause() : this.play()),
      };
      root.querySelector(".playback-buttons").addEventListener("click", (event) => {
        this.touched = true;
        actions[event.target.closest("[data-do]")?.dataset.do]?.();
      });
      // Whoever takes hold of the map wants it to keep still.
      for (const type of ["pointerdown", "wheel", "keydown"]) {
        this.atlas.addEventListener(type, () => this.interrupt(), { passive: true });
      }
      addEventListener("beforeprint", () => this.go(this.last));
    }

    tell(name, detail) {
      this.atlas.dispatchEvent(new CustomEvent(`atlas:${name}`, { detail }));
    }

    // Sets the names, capitals and roads that are at an address or, given null, the page's own.
    relabel(address) {
      if (address === this.labelled) return;
      this.labelled = address;
      clearTimeout(this.labelling);
      if (!address || this.labels.has(address)) return this.tell("labels", this.labels.get(address));
      this.labelling = setTimeout(async () => {
        const labels = await get(address);
        if (!labels) return;
        this.labels.set(address, labels);
        if (address === this.labelled) this.tell("labels", labels);
      }, this.playing ? 0 : DRAG_REST);
    }

    // A card tells of the turn for which the page was drawn. At any other, the caption answers.
    answerPicks(ownerOf) {
      this.atlas.addEventListener("atlas:pick", (event) => {
        if (!this.root.classList.contains("recoloured")) return;
        event.preventDefault();
        const { province, name, sea } = event.detail;
        this.caption.textContent = sea ? `${name}.` : `${name}, held by ${ownerOf(province)}.`;
      });
    }

    // Rests on the last of some other pictures.
    load(last) {
      this.last = last;
      for (const button of this.root.querySelectorAll("[data-do]")) button.disabled = !last;
      this.go(last);
    }

    // Plays by itself when the map comes into sight, unless the reader has got there first.
    playOnce() {
      if (stillness.matches || !this.last) return;
      const watcher = new IntersectionObserver((entries) => {
        if (!entries.at(-1).isIntersecting) return;
        watcher.disconnect();
        if (!this.touched) this.play();
      }, { threshold: 0.5 });
      watcher.observe(this.atlas);
    }

    play() {
      this.playing = true;
      this.advance(this.index < this.last ? this.index + 1 : 0);
    }

    advance(index) {
      this.playing = index < this.last;
      this.draw(index, true);
      if (this.playing) this.timer = setTimeout(() => this.advance(index + 1), this.lasts(index));
    }

    pause() {
      clearTimeout(this.timer);
      this.playing = false;
      this.label();
    }

    interrupt() {
      this.touched = true;
      this.pause();
    }

    go(index, animate = false) {
      this.pause();
      this.draw(index, animate);
    }

    draw(index, animate) {
      this.index = index;
      this.label();
      this.show(index, animate && !stillness.matches);
    }

    label() {
      const state = this.playing ? "Pause" : this.index < this.last ? "Play" : "Replay";
      const button = this.root.querySelector('[data-do="toggle"]');
      button.title = state;
      button.setAttribute("aria-label", state);
      this.root.dataset.next = state.toLowerCase();
      // A screen reader is told only of the steps that its user asks for.
      this.caption.setAttribute("aria-live", this.touched && !this.playing ? "polite" : "off");
    }
  }

  // Each turn of a history gives the owners and colours that changed. This gives all after each.
  function byTurn(history, field) {
    let all = {};
    return history.map((turn) => (all = { ...all, ...turn[field] }));
  }

  const holderOf = (owner, names, overlords) => (overlords?.[owner] ? `${names[owner]}, vassal of ${names[overlords[owner]]}` : names[owner]);

  // The page gives each address for turn 0.
  const forTurn = (address, number) => address.replace(/0(\/|\.json)$/, `${number}$1`);

  async function get(address) {
    try {
      const response = await fetch(address);
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    }
  }

  window.playback = { Player, DRAG_REST, byTurn, forTurn, get, holderOf };
})();
