// Plays a finished game from its first turn to its last, and rests on the final standings.
(() => {
  "use strict";

  const { Player, byTurn, forTurn } = window.playback;
  const TURN_LASTS = 1300; // milliseconds
  const STILL_TURN_LASTS = 600; // for one on which no border moves

  const root = document.querySelector("[data-lapse]");
  const { frames, names, labels } = JSON.parse(document.getElementById("lapse-data").textContent);
  const [owners, colours] = [byTurn(frames, "owners"), byTurn(frames, "colours")];
  const part = (name) => root.querySelector(`[data-${name}]`);
  const slider = root.querySelector('input[type="range"]');
  const ending = { number: part("number").textContent, caption: part("caption").textContent };
  const greatest = Math.max(1, ...frames.flatMap((frame) => frame.largest.map((realm) => realm.provinces)));

  // Each realm has one row for the whole game, which slides to its place.
  const rows = new Map([...root.querySelectorAll("[data-realm]")].map((row) => [row.dataset.realm, row]));

  function rank(largest) {
    const places = new Map(largest.map((realm, place) => [realm.kingdom, place]));
    for (const [kingdom, row] of rows) {
      const place = places.get(kingdom);
      row.classList.toggle("listed", place !== undefined);
      row.style.setProperty("--place", place ?? largest.length);
      if (place === undefined) continue;
      row.style.setProperty("--share", largest[place].provinces / greatest);
      row.querySelector(".num").textContent = largest[place].provinces;
      row.setAttribute("aria-posinset", place + 1);
      row.setAttribute("aria-setsize", largest.length);
    }
  }

  // The picture after the last turn's is the standings.
  function show(index) {
    const over = index === frames.length;
    const number = Math.min(index, frames.length - 1);
    const frame = frames[number];
    player.tell("owners", { owners: owners[number], colours: colours[number] });
    player.relabel(number === frames.length - 1 ? null : forTurn(labels, number));
    player.tell("light", { provinces: over || !number ? [] : Object.keys(frame.owners) });
    part("number").textContent = over ? ending.number : number ? `Turn ${number}` : "The start";
    part("date").textContent = frame.date;
    player.caption.textContent = over ? ending.caption : frame.caption;
    part("standings").hidden = !over;
    part("largest").hidden = over;
    root.classList.toggle("recoloured", !over);
    rank(frame.largest);
    slider.value = index;
    slider.setAttribute("aria-valuetext", `${part("number").textContent}, ${frame.date}`);
  }

  const player = new Player(root, {
    show,
    lasts: (index) => (Object.keys(frames[index].owners).length ? TURN_LASTS : STILL_TURN_LASTS),
  });
  player.answerPicks((province) => names[owners[Math.min(player.index, frames.length - 1)][province]]);
  slider.max = frames.length;
  slider.addEventListener("input", () => {
    player.touched = true;
    player.go(slider.valueAsNumber);
  });
  part("controls").hidden = false;
  player.load(frames.length);
  player.playOnce();
})();
