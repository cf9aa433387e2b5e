// Pans and zooms the atlas.
(() => {
  "use strict";

  // Scales are in pixels to a unit of the drawing.
  const CLOSEST = 0.85;
  const READING = 0.3; // every province's name and number can be read
  const DETAIL = 0.08; // from further off, relief and rivers are only dirt
  const ZOOM_STEP = 1.4;
  const TAP_SLACK = { mouse: 6, finger: 14 }; // pixels that each may wander and still be tapping
  const SETTLE = 180; // milliseconds
  const FRAMES = 35; // milliseconds in which a frame is sure to begin

  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

  // Which part of the map is in the window.
  class Camera {
    constructor(pane, onSettle, onRedraw) {
      this.pane = pane;
      this.onSettle = onSettle;
      this.onRedraw = onRedraw;
      this.marks = pane.querySelector(".atlas-marks");
      this.sheet = pane.querySelector(".atlas-sheet");
      this.size = pane.querySelector("svg").viewBox.baseVal;
      this.x = this.y = this.scale = this.drawn = 0;
    }

    get widest() {
      const { clientWidth, clientHeight } = this.pane;
      return Math.min(clientWidth / this.size.width, clientHeight / this.size.height, CLOSEST);
    }

    get moving() {
      return this.held || this.scale !== this.drawn;
    }

    look(x, y, scale = this.scale) {
      const { clientWidth: width, clientHeight: height } = this.pane;
      if (!width) return;
      Object.assign(this, { width, height }); // to ask again in a redraw would lay the map out twice
      this.scale = clamp(scale, this.widest, CLOSEST);
      const inside = (at, span, extent) =>
        span >= extent ? extent / 2 : clamp(at, span / 2, extent - span / 2);
      this.x = inside(x, width / this.scale, this.size.width);
      this.y = inside(y, height / this.scale, this.size.height);
      this.paint();
    }

    // Redrawing is slow, so the last drawing is stretched until the zooming stops.
    paint() {
      const left = Math.round(this.width / 2 - this.x * this.scale);
      const top = Math.round(this.height / 2 - this.y * this.scale);
      const stretch = this.scale / this.drawn;
      clearTimeout(this.timer);
      // A drawing that is much shrunk has more pixels in the window than a browser will keep.
      if (!this.drawn || stretch < 0.25) return this.redraw();
      this.sheet.style.transform = this.marks.style.transform = `translate(${left}px, ${top}px) scale(${stretch})`;
      if ((stretch !== 1 || this.settling) && !this.held) this.timer = setTimeout(() => this.settle(), SETTLE);
    }

    // The labels change in one frame and the land in another, since both would make a long one.
    settle() {
      this.settling = true;
      this.onSettle(this.scale, this.drawn);
      this.timer = setTimeout(() => this.redraw(), FRAMES);
    }

    redraw() {
      if (!this.scale) return;
      this.drawn = this.scale;
      this.settling = false;
      this.sheet.style.width = `${this.size.width * this.scale}px`;
      this.sheet.classList.toggle("far", this.scale < DETAIL);
      this.paint();
      this.onRedraw(this.scale);
    }

    pan(right, down) {
      this.look(this.x + right / this.scale, this.y + down / this.scale);
    }

    // Keeps still the point that is so many pixels from the window's centre.
    zoom(factor, right = 0, down = 0) {
      const scale = clamp(this.scale * factor, this.widest, CLOSEST);
      const shift = 1 / this.scale - 1 / scale;
      this.look(this.x + right * shift, this.y + down * shift, scale);
    }

    fit([left, top, right, bottom], margin = 220) {
      const across = this.pane.clientWidth / (right - left + 2 * margin);
      const down = this.pane.clientHeight / (bottom - top + 2 * margin);
      this.look((left + right) / 2, (top + bottom) / 2, Math.min(across, down, READING));
      this.redraw();
    }

    // Moves no more than it must to bring a box into the window, clear of the `foot` pixels that are covered.
    reveal([left, top, right, bottom], foot = 0) {
      const { clientWidth: width, clientHeight: height } = this.pane;
      const margin = 44;
      bottom += clamp(height - 3 * margin, 0, foot) / this.scale;
      const scale = clamp(Math.min((width - 2 * margin) / (right - left), (height - 2 * margin) / (bottom - top)), this.widest, this.scale);
      const [across, down] = [(width / 2 - margin) / scale, (height / 2 - margin) / scale];
      this.look(clamp(this.x, right - across, left + across), clamp(this.y, bottom - down, top + down), scale);
    }

    fromCentre({ clientX, clientY }) {
      const box = this.pane.getBoundingClientRect();
      return [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
    }
  }

  function followPointers(camera, tap) {
    const { pane } = camera;
    const glass = pane.querySelector(".atlas-glass");
    const pointers = new Map();
    let travelled = 0;
    const grip = () => {
      const [a, b = a] = pointers.values();
      const spread = Math.hypot(a[0] - b[0], a[1] - b[1]);
      return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, spread };
    };
    const release = ({ pointerId }) => {
      if (!pointers.delete(pointerId)) return false;
      camera.held = pointers.size > 0;
      camera.paint();
      return true;
    };

    pane.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      travelled = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, camera.fromCentre(event));
      camera.held = true;
      glass.setPointerCapture(event.pointerId);
    });
    pane.addEventListener("pointermove", (event) => {
      if (!pointers.has(event.pointerId)) return;
      const before = grip();
      pointers.set(event.pointerId, camera.fromCentre(event));
      const after = grip();
      travelled += Math.hypot(after.x - before.x, after.y - before.y);
      camera.pan(before.x - after.x, before.y - after.y);
      if (before.spread) camera.zoom(after.spread / before.spread, after.x, after.y);
    });
    pane.addEventListener("pointerup", (event) => {
      if (release(event) && travelled < TAP_SLACK[event.pointerType === "mouse" ? "mouse" : "finger"]) tap(event);
    });
    pane.addEventListener("pointercancel", release);
    pane.addEventListener("dblclick", (event) => camera.zoom(ZOOM_STEP, ...camera.fromCentre(event)));
    const wheel = (event) => {
      event.preventDefault();
      // A trackpad's pinch arrives as a wheel with the control key down, in much smaller steps.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      camera.zoom(Math.exp(-clamp(pixels, -200, 200) / 400), ...camera.fromCentre(event));
    };
    for (const each of [glass, camera.marks]) each.addEventListener("wheel", wheel, { passive: false });
  }

  Object.assign(window.atlasParts, { Camera, followPointers, READING, ZOOM_STEP });
})();
