// Plays a turn on the map step by step, and takes the map through other turns with a slider.
(() => {
  "use strict";

  const { Player, DRAG_REST, byTurn, forTurn, get, holderOf } = window.playback;
  const GLANCE = 900; // milliseconds for a step, and then more for each letter of its caption
  const LETTER = 28;

  const root = document.querySelector("[data-playback]");
  const { turn: own, addresses } = JSON.parse(document.getElementById("playback-data").textContent);
  const slider = root.querySelector("[data-turns] input");
  const inReport = root.classList.contains("in-report");
  const fetched = new Map([[own.turn, own]]);
  const addressOf = (name, number) => forTurn(addresses[name], number);
  let turn = own;
  let history = [];
  let names = {};
  let owners = []; // after each turn
  let colours = [];
  let holders = {}; // as the map now shows them
  let waiting;
  let wandered = false; // the steps have moved the view from where it rests

  const player = new Player(root, {
    show,
    lasts: (index) => GLANCE + LETTER * turn.steps[index].caption.length,
  });

  function show(index, animate) {
    const step = turn.steps[index];
    const marksOf = (steps) => steps.flatMap((each) => each.marks);
    colour(turn.steps.slice(index + 1).flatMap((each) => each.taken ?? []));
    player.tell("marks", { layer: "played", marks: marksOf(turn.steps.slice(0, index)) });
    player.tell("marks", { layer: "playing", marks: step?.marks ?? [], animate });
    // "atlas:frame" never zooms in, so a step that showed the wide world is followed by going home.
    if (wandered) player.atlas.querySelector('[data-go="home"]').click();
    if (step || wandered) player.tell("frame", { provinces: (step ?? turn).frame });
    wandered = Boolean(step);
    player.caption.textContent = step?.caption ?? turn.summary;
    player.caption.dataset.step = step ? `${index + 1}/${turn.steps.length}` : "";
  }

  // The owners after the turn, but for the provinces whose fall is still to be played.
  let coloured = `${own.turn}:`;
  function colour(standing) {
    const state = `${turn.turn}:${standing}`;
    if (state === coloured || !owners[turn.turn]) return;
    coloured = state;
    const earlier = standing.map((province) => [province, owners[turn.turn - 1][province]]);
    const asDrawn = turn.turn === own.turn && !standing.length;
    holders = { ...owners[turn.turn], ...Object.fromEntries(earlier) };
    player.tell("owners", asDrawn ? { owners: null } : { owners: holders, colours: colours[turn.turn], overlords: history[turn.turn].overlords ?? {} });
    player.relabel(turn.turn === own.turn ? null : addressOf("labels", turn.turn));
    root.classList.toggle("recoloured", !asDrawn);
  }

  function take(next) {
    turn = next;
    player.load(turn.steps.length);
  }

  function date(number) {
    const name = number ? `Turn ${number}` : "The start";
    const link = root.querySelector("[data-date]");
    link.textContent = `${name} · ${history[number].date}`;
    link.title = "Read this turn’s report";
    if (inReport && number === own.turn) link.removeAttribute("href");
    else link.href = addressOf("report", number);
    slider.setAttribute("aria-valuetext", `${name}, ${history[number].date}`);
    const stood = document.querySelector("[data-stood]");
    if (stood) stood.textContent = number ? `after turn ${number}` : "at the start";
  }

  function conquests(number) {
    const taken = number ? Object.entries(history[number].owners) : [];
    return taken.map(([province, kingdom]) => ({ kind: "conquest", province: Number(province), kingdom, tone: "foreign" }));
  }

  // Owners and conquests are at hand and show at once. The rest follows when the slider rests.
  function slideTo(number) {
    clearTimeout(waiting);
    player.interrupt();
    date(number);
    if (fetched.has(number)) return take(fetched.get(number));
    const sketch = (summary) => {
      take({ turn: number, summary, steps: [] });
      player.tell("marks", { layer: "played", marks: conquests(number) });
    };
    sketch("…");
    waiting = setTimeout(async () => {
      const found = await get(addressOf("steps", number));
      if (found) fetched.set(number, found);
      if (slider.valueAsNumber !== number) return;
      if (found) return take(found);
      // The turn may have been taken back since the page was opened.
      await loadHistory();
      if (slider.valueAsNumber === number) sketch("This turn could not be fetched. Move the slider to try again.");
      else slideTo(slider.valueAsNumber);
    }, DRAG_REST);
  }

  async function loadHistory() {
    ({ turns: history, names } = (await get(addresses.history)) ?? { turns: history, names });
    [owners, colours] = [byTurn(history, "owners"), byTurn(history, "colours")];
    slider.max = Math.max(history.length - 1, 0);
    root.querySelector("[data-turns]").hidden = history.length < 2;
  }

  player.atlas.addEventListener("atlas:mark", ({ detail }) => {
    const page = inReport && turn.turn === own.turn ? "" : addressOf("report", turn.turn);
    // A link, so that the report unfolds the telling as it does for its own links.
    const link = Object.assign(document.createElement("a"), { href: `${page}#${detail.mark.key}`, hidden: true });
    root.append(link);
    link.click();
    link.remove();
  });
  player.answerPicks((province) => holderOf(holders[province], names, history[turn.turn]?.overlords));
  slider.addEventListener("input", () => slideTo(slider.valueAsNumber));
  // A printed page tells of its own turn, and has only that turn's names.
  addEventListener("beforeprint", () => {
    if (turn.turn === own.turn) return;
    slider.value = own.turn;
    slideTo(own.turn);
  });

  root.querySelector("[data-controls]").hidden = !own.turn;
  take(own);
  loadHistory().then(() => {
    if (!history[own.turn]) return;
    slider.value = own.turn;
    date(own.turn);
    root.querySelector("[data-controls]").hidden = history.length < 2;
    if (inReport) player.playOnce();
  });
})();
