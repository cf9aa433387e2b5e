// Plays a game from its first turn to its latest. A finished one rests on the final standings.
(() => {
  "use strict";

  const { Player, byTurn, forTurn, holderOf } = window.playback;
  const TURN_LASTS = 1300; // milliseconds
  const STILL_TURN_LASTS = 600; // for one on which no border moves

  const root = document.querySelector("[data-lapse]");
  const part = (name) => root.querySelector(`[data-${name}]`);
  const slider = root.querySelector('input[type="range"]');
  const ending = part("standings") && { number: part("number").textContent, caption: part("caption").textContent };
  let frames, names, labels, owners, colours, greatest, rows;
  let drawn; // the turn for which the page's map was drawn, until a newer one comes

  // Gives the number of the last picture.
  function read() {
    ({ frames, names, labels } = JSON.parse(document.getElementById("lapse-data").textContent));
    [owners, colours] = [byTurn(frames, "owners"), byTurn(frames, "colours")];
    greatest = Math.max(1, ...frames.flatMap((frame) => frame.largest.map((realm) => realm.provinces)));
    // Each realm has one row for the whole game, which slides to its place.
    rows = new Map([...root.querySelectorAll("[data-realm]")].map((row) => [row.dataset.realm, row]));
    return (slider.max = frames.length - (ending ? 0 : 1));
  }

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

  // In a finished game, the picture after the last turn's is the standings.
  function show(index) {
    const over = index === frames.length;
    const number = Math.min(index, frames.length - 1);
    const frame = frames[number];
    player.tell("owners", { owners: owners[number], colours: colours[number], overlords: frame.overlords ?? {} });
    player.relabel(number === drawn ? null : forTurn(labels, number));
    player.tell("light", { provinces: over || !number ? [] : Object.keys(frame.owners) });
    part("number").textContent = over ? ending.number : number ? `Turn ${number}` : "The start";
    part("date").textContent = frame.date;
    player.caption.textContent = over ? ending.caption : frame.caption;
    if (ending) part("standings").hidden = !over;
    else Object.assign(part("chronicle"), { search: `turn=${number}`, hash: `turn-${number}` });
    part("largest").hidden = over;
    root.classList.toggle("recoloured", ending ? !over : number !== drawn);
    rank(frame.largest);
    slider.value = index;
    slider.setAttribute("aria-valuetext", `${part("number").textContent}, ${frame.date}`);
  }

  const player = new Player(root, {
    show,
    lasts: (index) => (Object.keys(frames[index].owners).length || frames[index].homage ? TURN_LASTS : STILL_TURN_LASTS),
  });
  player.answerPicks((province) => {
    const number = Math.min(player.index, frames.length - 1);
    return holderOf(owners[number][province], names, frames[number].overlords);
  });
  slider.addEventListener("input", () => {
    player.touched = true;
    player.go(slider.valueAsNumber);
  });
  part("controls").hidden = false;
  const last = read();
  drawn = frames.length - 1;
  player.load(last);
  if (ending) player.playOnce();

  // A turn has been run or taken back. A reader who has gone back in time is left there.
  root.addEventListener("live:refreshed", () => {
    const [past, playing] = [player.index < player.last ? player.index : Infinity, player.playing];
    drawn = null;
    player.labels.clear();
    player.labelled = undefined;
    player.load(read());
    if (past < player.last) player.go(past);
    if (playing) player.play();
  });
})();
