// Draws a battle's field from its script (battles/narration/replay.py), at any step of it.
// A page loads this once for each battle that it tells.
window.battleField ??= (() => {
  "use strict";

  const STATES = ["standing", "routed", "destroyed", "absent"];
  const FALLS = { rout: "routed", destroy: "destroyed" };
  const REACH = 17; // from a counter's middle to its edge
  const CROWD = 4; // acts in one step, past which they are drawn finer
  const SWORDS = "M-6-6 5 5M6-6-5 5M2 6l4-4M-2 6l-4-4";

  function add(parent, name, attributes = {}, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.textContent = text;
    return parent.appendChild(element);
  }

  // Every troop as each round left it.
  function framesOf(script, count) {
    let frame = Array.from({ length: count }, () => ({ company: "" }));
    return script.rounds.map(([places, conditions, companies]) => {
      frame = frame.map((troop) => ({ ...troop }));
      const change = (list, values) => {
        for (let n = 0; n < list.length; n += 2) Object.assign(frame[list[n]], values(list[n + 1]));
      };
      change(places, (place) => ({ place: script.places[place] }));
      change(conditions, (code) => ({ state: STATES[Math.floor(code / 11)], strength: code % 11 }));
      change(companies, (company) => ({ company }));
      return frame;
    });
  }

  // The record has the field only at each round's end. Within one, a troop changes when it is told of.
  function troopsAt({ steps }, frames, index) {
    const round = steps[index][0];
    const after = frames[round];
    if (!round || index === steps.length - 1) return after;
    let troops = frames[round - 1].map((troop) => ({ ...troop }));
    const acts = steps.slice(0, index + 1).flatMap((step) => (step[0] === round ? step[2] : []));
    for (const [kind, , target] of acts) {
      const [troop, end] = [troops[target], after[target]];
      if (!troop) continue;
      if (kind === "close") troops = after.map((each) => ({ ...each }));
      else if (kind === "move") {
        const ousted = troops.findIndex((each) => each !== troop && each.place === end.place && each.state !== "absent");
        if (ousted >= 0) troops[ousted].place = troop.state === "absent" ? after[ousted].place : troop.place;
        Object.assign(troop, { place: end.place, state: "standing", strength: troop.strength || end.strength });
      } else if (FALLS[kind]) Object.assign(troop, { state: FALLS[kind], strength: end.strength });
      else if (["blow", "charge", "volley", "spell"].includes(kind) && end.strength) troop.strength = end.strength;
    }
    return troops;
  }

  function drawCounter(layer, { name, picture, near, number }) {
    const counter = add(layer, "g", { class: `counter ${near ? "near" : "far"}` });
    add(counter, "title", {}, name);
    const body = add(counter, "g", { class: "body" });
    add(body, "rect", { class: "face", x: -19, y: -19, width: 38, height: 38, rx: 4 });
    add(body, "use", { href: picture, x: -13, y: -17, width: 26, height: 26 });
    add(body, "text", { x: -11, y: 17.5 }, number);
    add(body, "rect", { class: "strength", x: -3, y: 12, width: 19, height: 4 });
    add(body, "path", { class: "cross", d: "M-16-16 16 16M16-16-16 16" });
    add(body, "path", { class: "star", d: "m16-22 6 6-6 6-6-6z" });
    return counter;
  }

  // An arrow from one counter's edge to another's. `bend` bows it sideways, as a share of its length.
  function drawArrow(layer, kind, [x1, y1], [x2, y2], bend) {
    const [cx, cy] = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
    const edge = (x, y) => {
      const share = (REACH - 3) / (Math.hypot(cx - x, cy - y) || 1);
      return [x + (cx - x) * share, y + (cy - y) * share];
    };
    const [[ax, ay], [bx, by]] = [edge(x1, y1), edge(x2, y2)];
    const group = add(layer, "g", { class: "act", "data-act": kind });
    const d = `M${ax} ${ay}Q${cx} ${cy} ${bx} ${by}`;
    add(group, "path", { class: "halo", d });
    add(group, "path", { class: "shaft", d });
    const turn = (Math.atan2(y2 - cy, x2 - cx) * 180) / Math.PI;
    if (kind === "duel") {
      const badge = add(group, "g", { transform: `translate(${cx} ${cy})` });
      add(badge, "circle", { class: "head", r: 11 });
      add(badge, "path", { class: "swords", d: SWORDS });
    } else add(group, "path", { class: "head", d: "M4 0-9-7-6 0-9 7z", transform: `translate(${bx} ${by}) rotate(${turn})` });
  }

  return (svg, script, roster) => {
    const [width, height, middle] = script.size;
    const frames = framesOf(script, roster.length);
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    add(svg, "path", { class: "front", d: `M8 ${middle - 10}H${width - 8}M8 ${middle + 10}H${width - 8}` });
    for (const [x, y, text] of script.labels) add(svg, "text", { class: "label", x, y }, text);
    const counters = roster.map((troop) => drawCounter(svg, troop));
    const layer = add(svg, "g");

    function drawAct([kind, doer, target], troops) {
      const [from, to] = [troops[doer]?.place, troops[target]?.place];
      if (kind === "ward" || kind === "hex") {
        const below = roster[target]?.near === (kind === "ward");
        const half = below ? { y: middle, height: height - middle } : { height: middle };
        // The picture may be wider than the field that it frames.
        if (to) add(layer, "rect", { class: "act wash", "data-act": kind, x: -width, width: 3 * width, ...half });
      }
      if (to) {
        const ring = { x: to[0] - 22 * to[2], y: to[1] - 22 * to[2], width: 44 * to[2], height: 44 * to[2], rx: 7 };
        add(layer, "rect", { class: "act ring", "data-act": kind, ...ring });
        if (from || FALLS[kind] || kind === "hurt") counters[target].dataset.struck = "";
      }
      if (!from || !to || from === to) return;
      const shot = kind === "volley" || kind === "spell";
      const outward = (from[0] < width / 2) === roster[doer].near ? 1 : -1;
      drawArrow(layer, kind, from, to, kind === "flank" ? outward * 0.55 : shot ? 0.22 : 0);
      if (shot) return;
      const share = 8 / Math.hypot(to[0] - from[0], to[1] - from[1]);
      counters[doer].style.setProperty("--lunge", `${(to[0] - from[0]) * share}px ${(to[1] - from[1]) * share}px`);
      counters[doer].dataset.striking = "";
    }

    // Shows a step, and returns the troops as they then are.
    return (index) => {
      const troops = troopsAt(script, frames, index);
      troops.forEach(({ place: [x, y, scale], state, strength, company }, n) => {
        const counter = counters[n];
        counter.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
        counter.style.setProperty("--strength", strength);
        counter.dataset.state = state;
        counter.toggleAttribute("data-led", Boolean(company));
        counter.firstChild.textContent = roster[n].name + (company ? `, with ${company}` : "");
        delete counter.dataset.struck;
        delete counter.dataset.striking;
      });
      layer.replaceChildren();
      layer.classList.toggle("crowded", script.steps[index][2].length > CROWD);
      svg.getBoundingClientRect(); // so that a troop struck twice running is seen to be
      for (const act of script.steps[index][2]) drawAct(act, troops);
      return troops;
    };
  };
})();
