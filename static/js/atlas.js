// The atlas: its controls, the card of the province that is picked, and the events by which other
// scripts work with it. docs/map.md describes them.
(() => {
  "use strict";

  const { Camera, Labels, Marks, Realms, followPointers, READING, ZOOM_STEP } = window.atlasParts;
  const KEY_STEP = 80; // pixels

  class Atlas {
    constructor(root) {
      root.classList.add("live");
      this.root = root;
      const { focus, reader, ...data } = JSON.parse(root.querySelector("script").textContent);
      this.focus = focus;
      this.pane = root.querySelector(".atlas-window");
      this.card = root.querySelector(".atlas-card");
      this.reader = reader;
      this.lit = new Set();
      this.marks = new Marks(root, (kingdom) => this.realms.hue(kingdom));
      this.camera = new Camera(this.pane, (scale, drawn) => this.labels?.show(scale, drawn), (scale) => this.rescale(scale));
      // The map can be moved at once. Whatever needs a province's shape or card waits for this.
      this.loaded = this.load(data).catch(() => this.reportNoLand()).then(() => root.classList.add("loaded"));
      followPointers(this.camera, (event) => this.pickAt(...this.camera.fromCentre(event), event.pointerType));
      this.listen();
      // A map in a shut dialog has no size until it is opened.
      new ResizeObserver(() => this.resize()).observe(this.pane);
      this.resize();
    }

    // A script cannot see into a <use>, so it reads the land file too, from the browser's cache.
    // What follows the first <defs> is scenery, and half of the file.
    async load({ land: address, changes, powers, mates, overlords, labels }) {
      const file = await (await fetch(address)).text();
      const land = new DOMParser().parseFromString(`${file.split("</defs>", 1)}</defs></svg>`, "image/svg+xml");
      this.cards = JSON.parse(land.getElementById("cards").textContent);
      for (const [province, fields] of Object.entries(changes)) {
        const card = this.cards[province];
        Object.assign(card, fields, { facts: { ...card.facts, ...fields.facts } });
      }
      // First, since it asks for a style, and the browser would work out those of all that is new.
      const type = JSON.parse(land.getElementById("type").textContent);
      this.labels = new Labels(this.pane.querySelector(".atlas-labels"), type, labels, this.cards, this.camera);
      this.shapes = [...land.querySelectorAll("[data-province]")];
      for (const each of this.shapes) each.removeAttribute("id");
      this.pane.querySelector(".shapes").append(...this.shapes);
      this.realms = new Realms(this.pane.querySelector(".owners"), this.shapes, this.cards, powers, mates, overlords);
      this.realms.colour(null, this.reader);
      const stairTags = JSON.parse(land.getElementById("stair-tags")?.textContent ?? "[]");
      Object.assign(this.marks, { cards: this.cards, labels: this.labels, stairTags });
      this.rescale(this.camera.drawn);
      const places = Object.entries(this.cards).map(([number, { name }]) => new Option("", `${name} (${number})`));
      this.root.querySelector("datalist").append(...places);
      this.ready = true;
    }

    rescale(scale) {
      if (!scale) return;
      this.labels?.show(scale);
      this.marks.arrange(scale);
    }

    // Without a path, the page's own roads return.
    pave(roads) {
      for (const path of this.pane.querySelectorAll(".whole .roads path")) {
        this.ownRoads ??= path.getAttribute("d");
        path.setAttribute("d", roads ?? this.ownRoads);
      }
    }

    reportNoLand() {
      this.cards = {};
      this.shapes = [];
      this.root.querySelector("[data-no-land]").hidden = false;
    }

    resize() {
      const { camera } = this;
      if (camera.scale) return camera.look(camera.x, camera.y);
      if (!this.pane.clientWidth) return;
      this.go("home");
      if (this.shown) this.show(this.shown);
      else this.followAddress();
    }

    listen() {
      const { root } = this;
      this.pane.addEventListener("pointerdown", () => this.fold());
      for (const summary of root.querySelectorAll(".atlas-fold > summary")) {
        summary.addEventListener("click", () => this.fold(summary.parentNode));
      }
      root.addEventListener("click", (event) => {
        const { go, neighbour } = event.target.closest("[data-go], [data-neighbour]")?.dataset ?? {};
        if (go) this.go(go);
        if (!neighbour) return;
        event.preventDefault();
        this.pick(neighbour, { centre: true });
      });
      root.addEventListener("atlas:show", (event) => this.show(event.detail.province));
      root.addEventListener("atlas:allow", (event) => this.allow(event.detail.provinces));
      this.obey("atlas:marks", (detail) => this.marks.replace(detail));
      this.obey("atlas:select", ({ key }) => this.marks.select(key));
      this.obey("atlas:light", ({ provinces }) => this.light(provinces ?? []));
      this.obey("atlas:frame", ({ provinces, foot }) => this.frame(provinces ?? [], foot));
      this.obey("atlas:owners", ({ owners, colours, overlords }) => this.realms.colour(owners, this.reader, colours, overlords));
      this.obey("atlas:labels", ({ labels, roads }) => {
        this.labels.replace(labels);
        this.pave(roads);
        this.rescale(this.camera.drawn);
      });
      // A pointer's touch is settled by pickAt. This is the keyboard's, or a screen reader's.
      this.marks.holder.addEventListener("click", (event) => {
        const { mark } = this.marks.of(event.target) ?? {};
        if (mark?.key && !event.pointerType) this.touch(mark);
      });
      this.marks.holder.addEventListener("focusin", ({ target }) => {
        if (!target.matches(":focus-visible")) return;
        const { x, y } = this.marks.of(target).box;
        this.camera.reveal([x, y, x + 1, y + 1].map((each) => each / this.marks.scale));
      });
      root.addEventListener("keydown", (event) => event.key === "Escape" && this.go("close"));
      this.pane.addEventListener("keydown", (event) => this.press(event));
      window.addEventListener("hashchange", () => this.followAddress());

      const field = root.querySelector(".atlas-find");
      field.addEventListener("input", () => {
        field.setCustomValidity("");
        if (/\(\d+\)$/.test(field.value)) this.find(field);
      });
      field.addEventListener("blur", () => field.setCustomValidity(""));
      field.addEventListener("keydown", (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        this.find(field);
      });
    }

    // At once if the land is loaded, so that an order shows in the frame of its touch.
    obey(name, action) {
      this.root.addEventListener(name, ({ detail }) => {
        if (this.ready) action(detail ?? {});
        else this.loaded.then(() => this.ready && action(detail ?? {}));
      });
    }

    fold(but) {
      for (const each of this.root.querySelectorAll(".atlas-fold[open]")) each.open = each === but;
    }

    touch(mark) {
      this.root.dispatchEvent(new CustomEvent("atlas:mark", { detail: { mark }, bubbles: true }));
    }

    shapesOf(provinces) {
      const wanted = new Set(provinces.map(String));
      return this.shapes.filter((each) => wanted.has(each.dataset.province));
    }

    light(provinces) {
      this.lit = new Set(provinces.map(String));
      const outlines = this.shapesOf(provinces).map((each) => each.getAttribute("d"));
      this.pane.querySelector(".lit").setAttribute("d", outlines.join(""));
    }

    frame(provinces, foot) {
      const hearts = provinces.map((each) => this.cards[each]?.heart).filter(Boolean);
      if (!hearts.length || !this.camera.scale) return;
      const [xs, ys] = [0, 1].map((axis) => hearts.map((heart) => heart[axis]));
      this.camera.reveal([Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1], foot);
    }

    go(where) {
      const { camera } = this;
      if (where === "in") camera.zoom(ZOOM_STEP);
      else if (where === "out") camera.zoom(1 / ZOOM_STEP);
      else if (where === "close") this.close();
      else if (where === "home" && this.focus) camera.fit(this.focus);
      else camera.fit([0, 0, camera.size.width, camera.size.height], 0);
    }

    press(event) {
      const { camera } = this;
      const action = {
        ArrowLeft: () => camera.pan(-KEY_STEP, 0),
        ArrowRight: () => camera.pan(KEY_STEP, 0),
        ArrowUp: () => camera.pan(0, -KEY_STEP),
        ArrowDown: () => camera.pan(0, KEY_STEP),
        "+": () => this.go("in"),
        "=": () => this.go("in"),
        "-": () => this.go("out"),
        Home: () => this.go("home"),
        Enter: event.target === this.pane && (() => this.pickAt(0, 0)),
      }[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }

    async find(field) {
      await this.loaded;
      const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
      const wanted = plain(field.value);
      if (!wanted) return;
      const names = Object.entries(this.cards).map(([number, card]) => [number, plain(card.name)]);
      const [province] =
        names.find(([number, name]) => [number, name, name + number].includes(wanted)) ??
        names.find(([, name]) => name.startsWith(wanted)) ??
        names.find(([, name]) => name.includes(wanted)) ??
        [];
      if (province) return this.pick(province, { centre: true });
      field.setCustomValidity("No province has that name or number. Try a part of the name.");
      field.reportValidity();
    }

    async followAddress() {
      await this.loaded;
      const province = location.hash.match(/^#province-(\d+)$/)?.[1];
      if (!this.cards[province] || this.root.closest("[data-reads-address]")) return;
      await this.show(province);
      this.pane.scrollIntoView({ block: "nearest" });
    }

    // Asks the shapes, since the point may be scrolled out of sight or under the card.
    async pickAt(right, down, pointer) {
      const { x, y, scale } = this.camera;
      const point = new DOMPoint(x + right / scale, y + down / scale);
      await this.loaded;
      const province = this.shapes.findLast((each) => each.isPointInFill(point))?.dataset.province;
      const { marks } = this;
      const byFinger = pointer !== "mouse" && !this.lit.has(province);
      const mark = pointer && marks.at([point.x * marks.scale, point.y * marks.scale], province, byFinger);
      if (mark) this.touch(mark);
      else if (province) this.pick(province);
      else this.close();
    }

    pick(province, { centre = false } = {}) {
      const { name, owner, sea } = this.cards[province];
      this.fold();
      const detail = { province: Number(province), name, owner, sea };
      const event = new CustomEvent("atlas:pick", { detail, bubbles: true, cancelable: true });
      if (!this.root.dispatchEvent(event)) return centre && this.frame([province]);
      if (centre) this.show(province);
      else this.open(province);
    }

    // Fades every province but these. With no list, it fades none.
    async allow(provinces) {
      await this.loaded;
      const allowed = new Set(provinces?.map(String));
      const barred = provinces ? this.shapes.filter((shape) => !allowed.has(shape.dataset.province)) : [];
      const copies = barred.map((shape) => shape.cloneNode());
      for (const copy of copies) delete copy.dataset.province;
      this.pane.querySelector(".barred").replaceChildren(...copies);
    }

    async show(province) {
      await this.loaded;
      if (!this.cards[province]) return;
      const { camera, card, pane } = this;
      this.open(province);
      camera.look(...this.cards[province].heart, Math.max(camera.scale, READING));
      // On a phone the card covers the foot of the map.
      if (card.offsetWidth > pane.clientWidth / 2) camera.pan(0, card.offsetHeight / 2);
      camera.redraw();
    }

    open(province) {
      const { name, standing, facts, neighbours } = this.cards[province];
      const part = (key) => this.card.querySelector(`[data-part="${key}"]`);
      const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
      const link = (number, index) => {
        const anchor = make("a", `${this.cards[number].name} (${number})`);
        anchor.href = `#province-${number}`;
        anchor.dataset.neighbour = number;
        return index ? [", ", anchor] : [anchor];
      };
      this.leaveCard();
      this.shown = province;
      part("name").textContent = name;
      part("number").textContent = province;
      part("standing").textContent = standing;
      part("facts").replaceChildren(...Object.entries(facts).flatMap(([dt, dd]) => (dd ? [make("dt", dt), make("dd", dd)] : [])));
      part("neighbours").replaceChildren(...neighbours.flatMap(link));
      this.card.hidden = false;
      this.card.scrollTop = 0;
      this.outline(this.pane.querySelector(`[data-province="${province}"]`).getAttribute("d"));
    }

    close() {
      this.leaveCard();
      this.shown = null;
      this.card.hidden = true;
      this.outline("");
    }

    leaveCard() {
      if (this.card.contains(document.activeElement)) this.pane.focus({ preventScroll: true });
    }

    outline(shape) {
      this.pane.querySelector(".picked").setAttribute("d", shape);
    }
  }

  const start = () => {
    for (const root of document.querySelectorAll("[data-atlas]:not(.live)")) new Atlas(root);
  };
  for (const name of ["atlas:added", "live:refreshed"]) document.addEventListener(name, start);
  start();
})();
